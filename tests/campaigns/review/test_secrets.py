import re

import pytest
from django.db import transaction

from characters.jidian.builder.page import Builder
from characters.loading import load_as_staff, with_comments
from characters.models import Character
from tests.characters.paper import reading
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal

SECRETS = [
    [],
    ["Programmed", "Enemy: Marshal Okoro"],
    ["Innumerate", "Poor"],
    ["Only One Tongue: English"],
]
PAGES = ["", "?secrets=1", "history/", "campaign/", *(f"build/{tab}/" for tab, *_ in Builder.STEPS)]
PAGES += ["play/", "play/?secrets=1", "play/marks/", "check/", "export/", "export/?secrets=1"]
PAGES += ["build/hitches/?add=1", "build/hitches/?q=enemy", "build/hitches/?entry=hitch:programmed"]
PAPERS = ["sheet.pdf", "sheet.pdf?secrets=1", "card.pdf"]
# Random at every request, whatever the secrets.
NOISE = re.compile(r'[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|token" value="\w+')
# The player's own tap on Wealthy opens the purse, at a later moment in each round.
TIME_OF_A_MARK = re.compile(r'"at": "[^"]+"|\d+ \w{3}, \d\d:\d\d')


@pytest.fixture
def amnesiac(campaign, player):
    return CharacterFactory(campaign=campaign, owner=player.user, takes=["Amnesia"], xp=20)


def all_that_the_player_gets(player, campaign, character):
    seen = player.load(character).revision
    responses = [player.poll(character, "", seen)]
    # Each of these would clash with one of the secrets.
    taps = ["Accounting", "Wealthy", "Languages: Chinese 3", "Programmed", "Amnesia 0"]
    responses += [player.tap(character, text, at="build/review/") for text in taps]
    responses += [ok(player.get(character, page)) for page in PAGES]
    responses += [player.get(campaign, page) for page in ("", "roster/", "desk/")]
    responses += [
        player.get(campaign, "roster/", has="Enemy, Poor"),
        player.client.get("/characters/"),
    ]
    papers = [reading.text(ok(player.get(character, paper))) for paper in PAPERS]
    texts = [TIME_OF_A_MARK.sub("", NOISE.sub("", r.getvalue().decode())) for r in responses]
    return seen, papers, [r.status_code for r in responses], texts


# Staff differ only in the roster and the desk, which one set of secrets is enough to show.
@pytest.mark.parametrize(
    ("role", "choices"), [("player", SECRETS), ("staff", [[], ["Innumerate", "Enemy: Okoro"]])]
)
def test_the_player_gets_the_same_whichever_secrets_staff_chose(
    campaign, spinner, player, amnesiac, role, choices
):
    campaign.members.filter(user=player.user).update(role=role)
    # The roster loads this one's secrets in the same query as the amnesiac's entries.
    CharacterFactory(campaign=campaign)
    outcomes = []
    for secrets in choices:
        with transaction.atomic():
            for text in secrets:
                ok(spinner.hide(amnesiac, text))
                ok(spinner.post(amnesiac, "staff/notes/", text=text))
            assert len(spinner.load(amnesiac).hidden) == len(secrets)
            outcomes.append(all_that_the_player_gets(player, campaign, amnesiac))
            transaction.set_rollback(True)
    assert all(outcome == outcomes[0] for outcome in outcomes)


def test_staff_see_secrets_applied_only_when_they_ask(spinner, amnesiac):
    ok(spinner.hide(amnesiac, "Poor"))
    assert "$750" in spinner.read(amnesiac)
    assert "$150" in spinner.read(amnesiac, secrets=1)


def test_secrets_stop_at_five_cp(spinner, amnesiac):
    ok(spinner.hide(amnesiac, "Programmed"))
    assert "2 of 5 are left" in refusal(spinner.hide(amnesiac, "One Eye"))


def test_a_clash_goes_to_staff_and_holds_up_the_reveal(campaign, spinner, player, amnesiac):
    ok(spinner.hide(amnesiac, "Innumerate"))
    player.take(amnesiac, "Accounting")
    assert "Innumerate rules out Accounting" in spinner.read(amnesiac, "staff/")
    assert "a secret clash" in spinner.read(campaign, "roster/")
    secret = spinner.entry(amnesiac, "Innumerate")
    assert "clash" in refusal(spinner.post(amnesiac, f"staff/secrets/{secret.id}/", reveal=1))


def test_amnesia_is_bought_off_once_its_secrets_are_revealed(spinner, player, amnesiac):
    ok(spinner.hide(amnesiac, "Programmed"))
    player.take(amnesiac, "Amnesia 0")
    assert "Reveal the secret" in refusal(spinner.decide(amnesiac, "Amnesia"))
    secret = spinner.entry(amnesiac, "Programmed")
    ok(spinner.post(amnesiac, f"staff/secrets/{secret.id}/", reveal=1))
    assert "2 CP of secret hitches are still" in refusal(spinner.decide(amnesiac, "Amnesia"))
    ok(spinner.hide(amnesiac, "Curious"))
    ok(spinner.post(amnesiac, f"staff/secrets/{spinner.entry(amnesiac, 'Curious').id}/", reveal=1))
    ok(spinner.decide(amnesiac, "Amnesia"))
    sheet = player.sheet(amnesiac)
    assert ([h.trait.name for h in sheet.hitches], sheet.xp.unspent) == (
        ["Curious", "Programmed"],
        17,
    )
    assert "Remembered Programmed" in player.read(amnesiac, "history/")


def test_secrets_and_notes_stay_with_the_campaign(campaign, spinner, player, amnesiac):
    ok(spinner.hide(amnesiac, "Enemy: Marshal Okoro"))
    ok(spinner.post(amnesiac, "staff/notes/", text="Okoro returns in spring"))
    ok(player.post(amnesiac, "copy/"))
    assert not Character.objects.exclude(pk=amnesiac.pk).get().entries.filter(key="enemy").exists()

    def move_to(destination):
        ok(player.post(amnesiac, "campaign/leave/"))
        ok(player.post(amnesiac, f"campaign/join/{destination.slug}/"))
        return Visitor(destination.spinner).read(amnesiac, "staff/")

    elsewhere = CampaignFactory()
    MemberFactory(campaign=elsewhere, user=player.user)
    assert "Okoro" not in move_to(elsewhere)
    assert move_to(campaign).count("Okoro") == 2


def test_what_one_campaign_knew_is_not_loaded_in_the_next(campaign, spinner, player, amnesiac):
    neighbor, elsewhere = CharacterFactory(campaign=campaign), CampaignFactory()
    MemberFactory(campaign=elsewhere, user=player.user)
    ok(spinner.hide(amnesiac, "Poor"))
    ok(player.post(amnesiac, "comment/", text="Between us"))
    assert [comment.text for comment in spinner.load(amnesiac).comments] == ["Between us"]
    ok(player.post(amnesiac, "campaign/leave/"))
    ok(player.post(amnesiac, f"campaign/join/{elsewhere.slug}/"))

    assert Visitor(elsewhere.spinner).load(amnesiac).comments == []
    both = Character.objects.filter(pk__in=[amnesiac.pk, neighbor.pk])
    loaded = with_comments(load_as_staff(both, None))
    assert [(each.hidden, each.comments) for each in loaded] == [((), [])] * 2
