"""No button on the desk drops what was typed, asked or chosen in secret."""

import pytest

from campaigns.models import Role
from campaigns.review.snapshots import character_version
from characters.forms import item_version
from tests.campaigns.review.test_approval import badges
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, refusal

CLERK, SPIDERS = "Contacts: A clerk", "Phobias: Spiders"


@pytest.fixture
def ada(campaign, player):
    ada = CharacterFactory(campaign=campaign, owner=player.user, takes=[CLERK, SPIDERS])
    player.hand_in(ada)
    return ada


def typed_beside_items(spinner, ada):
    clerk, spiders = spinner.entry(ada, CLERK), spinner.entry(ada, SPIDERS)
    return {
        "shown": [f"{entry.id}:{item_version(entry)}" for entry in (clerk, spiders)],
        f"{clerk.id}-text": "Which dock?",
        f"{spiders.id}-text": "Common here",
        f"{spiders.id}-level": 2,
    }


@pytest.mark.parametrize("button", ["approve all", "decline", "comment", "set aside"])
def test_each_button_saves_the_comments_and_the_worth_beside_items(spinner, player, ada, button):
    typed = typed_beside_items(spinner, ada)
    path = {"approve all": "staff/items/", "set aside": "staff/set-aside/"}.get(button)
    ok(spinner.post(ada, path, **typed) if path else spinner.verdict(ada, button, **typed))
    clerk, spiders = player.entry(ada, CLERK), player.entry(ada, SPIDERS)
    said = dict(ada.comments.values_list("entry_id", "text"))
    assert said == {clerk.id: "Which dock?", spiders.id: "Common here"}
    assert (spiders.level, spiders.waits) == (2, button != "approve all")


def test_a_worth_that_the_item_cannot_have_saves_nothing(spinner, ada):
    typed = typed_beside_items(spinner, ada) | {f"{spinner.entry(ada, SPIDERS).id}-level": 9}
    assert "runs from 1 to" in refusal(spinner.verdict(ada, "decline", **typed))
    assert not ada.comments.exists()


def test_a_question_stays_on_the_desk_until_it_is_answered(campaign, spinner, player, ada):
    def unanswered():
        return spinner.read(campaign, "desk/").count("not yet answered")

    ok(player.post(ada, "comment/", text="May he smuggle?", entry=player.entry(ada, CLERK).id))
    ok(player.post(ada, "comment/", text="When do we play?"))
    ok(spinner.decide(ada, SPIDERS, text="Fine"))
    assert unanswered() == 2
    ok(spinner.verdict(ada, "comment", text="On Friday"))
    assert unanswered() == 1
    ok(spinner.decide(ada, CLERK))
    ok(spinner.verdict(ada))
    assert "May he smuggle?" in spinner.read(campaign, "desk/")
    ok(spinner.verdict(ada, "comment", text="He may"))
    assert "Nothing is waiting" in spinner.read(campaign, "desk/")


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("game", ["ji-dian-station", "percentile"])
def test_an_award_changes_nothing_that_is_being_judged(db, game, finished):
    campaign = CampaignFactory(game=game)
    make = PercentileCharacterFactory if game == "percentile" else CharacterFactory
    character, staff = make(campaign=campaign, finished=finished), Visitor(campaign.spinner)
    Visitor(character.owner).hand_in(character)
    shown = character_version(staff.load(character))
    ok(staff.award(campaign, 3, character))
    assert staff.sheet(character).xp.awarded == 3
    assert character_version(staff.load(character)) == shown


@pytest.fixture
def wen(campaign, spinner, player):
    wen = CharacterFactory(campaign=campaign, owner=player.user, takes=["Amnesia"])
    ok(spinner.hide(wen, "Enemy: Marshal Okoro"))
    return wen


@pytest.mark.parametrize("where", ["in the campaign", "while away"])
def test_secrets_go_with_amnesia_and_staff_are_told(campaign, spinner, player, wen, where):
    if where == "while away":
        ok(player.post(wen, "campaign/leave/"))
    player.take(wen, "Amnesia 0", at="build/hitches/")
    ok(player.post(wen, f"campaign/join/{campaign.slug}/"))
    assert spinner.load(wen).hidden == ()
    assert "Marshal Okoro" in spinner.read(campaign, "desk/")
    assert badges(spinner) == (0, 1)
    assert ("no longer has Amnesia" in spinner.read(wen, "staff/")) == (where != "while away")
    ok(spinner.post(wen, "staff/noted/"))
    assert "Nothing is waiting" in spinner.read(campaign, "desk/")
    assert "Marshal Okoro" in campaign.staff_notes.get().text


def test_its_player_cannot_tell_that_there_were_secrets_even_as_staff(campaign, player, wen):
    campaign.members.filter(user=player.user).update(role=Role.STAFF)
    twin = CharacterFactory(campaign=campaign, owner=player.user, takes=["Amnesia"])
    for each in (wen, twin):
        assert "Okoro" not in ok(player.tap(each, "Amnesia 0", at="build/hitches/")).text
    assert wen.staff_notices.exists()
    assert player.load(wen).revision == player.load(twin).revision
    assert "Nothing is waiting" in player.read(campaign, "desk/")
    assert badges(player) == (0, 0)
    assert player.post(wen, "staff/noted/").status_code == 403


@pytest.mark.parametrize("make", [CharacterFactory, PercentileCharacterFactory])
def test_a_veteran_that_was_finished_too_soon_can_still_have_its_pool(db, make):
    game = {"game": "percentile"} if make is PercentileCharacterFactory else {}
    campaign = CampaignFactory(**game)
    staff = Visitor(campaign.spinner)
    veteran = make(campaign=campaign, owner=None, xp=3, **{} if game else {"takes": [CLERK]})
    chosen = [entry.id for entry in staff.load(veteran).build.creation]
    assert "Set the opening pool" in staff.read(veteran, "staff/")
    ok(staff.post(veteran, "staff/opening-pool/", amount=20))
    loaded = staff.load(veteran)
    assert (loaded.character.state, loaded.sheet.xp.opening) == ("draft", 20)
    assert [entry.id for entry in loaded.build.creation if not entry.waits] == chosen
    staff.hand_in(veteran)
    assert staff.sheet(veteran).xp.unspent == 23


def test_one_that_has_spent_xp_since_is_told_what_to_do(campaign, spinner, player):
    veteran = CharacterFactory(campaign=campaign, owner=player.user, xp=3)
    player.take(veteran, "Dodge")
    assert "Grant a rebuild" in refusal(spinner.post(veteran, "staff/opening-pool/", amount=20))
