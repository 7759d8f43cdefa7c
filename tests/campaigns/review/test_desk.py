"""The desk's kinds, its order, and taking a character so that two don't answer it."""

from functools import partial

import pytest
from django.utils import timezone

from campaigns.models import Role
from campaigns.review.taking import LAPSES_AFTER
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal, remedy, run_concurrently


def handed_in(campaign, name, **more):
    character = CharacterFactory(campaign=campaign, name=name, **more)
    Visitor(character.owner).hand_in(character)
    return character


def names(visitor, campaign, **query):
    cards = visitor.get(campaign, "desk/", **query).context["cards"]
    return [card.loaded.character.name for card in cards]


def comes_open(visitor, campaign):
    card = visitor.get(campaign, "desk/").context["next_card"]
    return card and card.loaded.character.name


@pytest.fixture
def sam(campaign):
    return Visitor(MemberFactory(campaign=campaign, staff=True, name="Sam Reyes").user)


@pytest.fixture
def ada(campaign):
    return handed_in(campaign, "Ada")


def test_each_kind_lists_its_own_oldest_first(campaign, spinner, ada):
    bo = CharacterFactory(campaign=campaign, name="Bo", xp=5)
    Visitor(bo.owner).take(bo, "Contacts: A clerk")
    ok(Visitor(ada.owner).post(ada, "comment/", text="Is this all right?"))
    npc = CharacterFactory(campaign=campaign, name="Cy", owner=None)
    npc.staff_notices.create(ruleset=campaign.ruleset, text="A secret was dropped.")
    expected = {"": "Ada Bo Cy", "approval": "Ada", "request": "Bo", "question": "Ada"}
    for kind, listed in (expected | {"notice": "Cy", "mine": ""}).items():
        assert names(spinner, campaign, kind=kind) == listed.split(), kind
    assert "Desk 3" in spinner.read(campaign, "desk/")


def test_paging_keeps_the_kind(campaign, spinner, ada, monkeypatch):
    monkeypatch.setattr("campaigns.review.views.CARDS_SHOWN", 1)
    handed_in(campaign, "Bo")
    assert "?kind=approval&amp;page=2" in spinner.get(campaign, "desk/", kind="approval").text


def test_the_next_to_answer_skips_what_is_taken_or_has_been_asked(campaign, spinner, sam, ada):
    bo, cy = handed_in(campaign, "Bo"), handed_in(campaign, "Cy")
    assert comes_open(spinner, campaign) == "Ada"
    ok(spinner.verdict(ada, "comment", text="Where was she born?"))
    assert comes_open(spinner, campaign) == "Bo"
    ok(sam.post(bo, "staff/take/"))
    assert (comes_open(spinner, campaign), comes_open(sam, campaign)) == (cy.name, "Bo")
    ok(Visitor(ada.owner).post(ada, "comment/", text="On Persephone."))
    assert comes_open(spinner, campaign) == "Ada"


def test_what_another_has_taken_is_answered_only_by_taking_it_over(campaign, spinner, sam, ada):
    ok(sam.post(ada, "staff/take/"))
    assert "with Sam Reyes" in spinner.read(campaign, "desk/")
    assert "Sam Reyes has this" in spinner.read(ada, "staff/")
    refused = spinner.verdict(ada, "comment", text="Why?")
    assert "Sam Reyes has taken Ada" in refusal(refused)
    assert not ada.comments.exists()
    ok(spinner.verdict(ada, "comment", text="Why?", **remedy(refused)))
    assert "has taken Ada" in refusal(sam.verdict(ada))


def test_an_item_of_a_taken_character_is_guarded_too(campaign, spinner, sam):
    bo = handed_in(campaign, "Bo", takes=["Curious"])
    ok(sam.post(bo, "staff/take/"))
    assert "Sam Reyes has taken Bo" in refusal(spinner.decide(bo, "Curious"))
    ok(sam.decide(bo, "Curious"))


def test_only_the_holder_lets_go(campaign, spinner, sam, ada):
    ok(sam.post(ada, "staff/take/"))
    ok(spinner.post(ada, "staff/take/", let_go=1))
    assert names(sam, campaign, kind="mine") == ["Ada"]
    ok(sam.post(ada, "staff/take/", let_go=1))
    ok(spinner.verdict(ada))


def test_the_last_answer_ends_a_take(campaign, spinner, sam, ada):
    ok(sam.post(ada, "staff/take/"))
    ok(sam.verdict(ada))
    assert "Nothing waits on Ada" in refusal(sam.post(ada, "staff/take/"))
    ok(Visitor(ada.owner).post(ada, "comment/", text="Thank you. When do we play?"))
    ok(spinner.verdict(ada, "comment", text="On Friday."))


@pytest.mark.parametrize("page", ["desk", "staff page"])
def test_a_take_lapses_and_open_pages_hear_of_it(campaign, spinner, sam, ada, monkeypatch, page):
    place = (campaign, "desk/") if page == "desk" else (ada, "staff/")
    seen = spinner.get(*place).context["revision"]
    ok(sam.post(ada, "staff/take/"))
    seen = spinner.poll(*place, seen).context["revision"]
    assert spinner.poll(*place, seen).status_code == 204
    later = timezone.now() + LAPSES_AFTER
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "Take it" in spinner.poll(*place, seen).text
    ok(spinner.verdict(ada))


def test_a_take_ends_with_its_holders_role(campaign, spinner, sam, ada):
    ok(sam.post(ada, "staff/take/"))
    campaign.members.filter(user=sam.user).update(role=Role.PLAYER)
    ok(spinner.verdict(ada))


def test_staff_cannot_tell_that_their_own_character_was_taken_for_a_secret(campaign, spinner, sam):
    own = CharacterFactory(campaign=campaign, owner=sam.user, finished=True)
    seen = sam.get(campaign, "desk/").context["revision"]
    own.staff_notices.create(ruleset=campaign.ruleset, text="A secret was dropped.")
    ok(spinner.post(own, "staff/take/"))
    assert sam.poll(campaign, "desk/", seen).status_code == 204
    assert names(sam, campaign, kind="notice") == []


def test_people_go_by_the_names_that_staff_know(campaign, spinner, sam):
    player = MemberFactory(campaign=campaign, name="Jo March", user__username="xx-jo-xx")
    bo = handed_in(campaign, "Bo", owner=player.user, takes=["Curious"])
    ok(Visitor(player.user).post(bo, "comment/", text="Is this all right?"))
    ok(sam.decide(bo, "Curious", "comment", text="How curious?"))
    ok(sam.post(bo, "staff/notes/", text="Keep an eye on this."))
    for page in (spinner.read(campaign, "desk/"), spinner.read(bo, "staff/")):
        assert "Jo March ·" in page
        assert "Sam Reyes, Yarn Spinner" in page
        assert not {"xx-jo-xx", sam.user.username} & set(page.replace(",", " ").split())


@pytest.mark.django_db(transaction=True)
def test_of_several_who_take_at_once_one_has_it():
    campaign = CampaignFactory()
    ada = handed_in(campaign, "Ada")
    staff = [Visitor(MemberFactory(campaign=campaign, staff=True).user) for _ in range(4)]
    replies = run_concurrently(*(partial(each.post, ada, "staff/take/") for each in staff))
    statuses = [reply.status_code for reply in replies]
    assert sorted(statuses) == [200, 422, 422, 422]
    assert campaign.dossiers.get().taken_by.user == staff[statuses.index(200)].user


def test_ones_own_character_is_left_to_others_and_not_counted(campaign, spinner, sam):
    handed_in(campaign, "Own", owner=sam.user)
    page = sam.get(campaign, "desk/")
    assert "another Yarn Spinner must do this" in page.text
    assert "Approve the character" not in page.text
    assert page.context["at_the_desk"] == 0
    assert spinner.get(campaign, "desk/").context["at_the_desk"] == 1
