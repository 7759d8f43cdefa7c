import json
from uuid import uuid4

import pytest

from characters.files import CharacterFile
from characters.jidian.play.marking import with_marks_and_kit
from characters.models import Character, State
from characters.saving import create_character
from characters.transfer.arrival import as_imported
from rulesapp.models import Ruleset
from tests.characters.files.random_histories import RandomCharacter
from tests.characters.files.samples import ADA, TWOS, named, typed
from tests.characters.files.test_writing import STORY, without_ids
from tests.characters.transfer.files import confirm, confirmation, export_file, import_file, upload
from tests.factories import CampaignFactory, MemberFactory, UserFactory
from tests.visitors import Visitor, ok, refusal, remedy, run_concurrently, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def player():
    return Visitor(UserFactory())


# The tests of the file itself try many more lives. These add the database and the pages.
@pytest.mark.parametrize("seed", [100, 102, 106])
def test_a_character_exported_and_imported_is_the_same_at_every_stage_of_its_life(player, seed):
    for sheet in RandomCharacter(seed).sheets_by_stage():
        rules = Ruleset.objects.create(
            game=sheet.book.game, house_rules=sheet.book.rules.model_dump(mode="json")
        )
        user = player.user
        original = create_character(
            by=user, owner=user, ruleset=rules, story=STORY, build=sheet.build
        )
        copy = player.load(import_file(player, export_file(player, original)))
        expected, _ = as_imported(CharacterFile(STORY, sheet, sheet.problems, []))
        assert (copy.character.story, copy.book.rules) == (STORY, sheet.book.rules)
        assert copy.build.created_under == sheet.build.created_under
        assert without_ids(copy.build) == without_ids(expected)
        assert (copy.sheet.stats, copy.sheet.skills) == (sheet.stats, sheet.skills)
        assert (copy.sheet.cp, copy.sheet.xp.unspent) == (sheet.cp, sheet.xp.unspent)


def test_wounds_money_and_kit_travel_too(player):
    play = {
        "weapons": [named("Old Bess", skill="Guns: Pistol", rating=3, adds_might=False)],
        "armor": [named("Duster", rating=1, worn=False)],
        "marks": [
            {"kind": "wound", "amount": 1, "at": "2025-03-29T21:30:00.123456+00:00"},
            {"kind": "pay", "amount": 50, "at": "2025-03-29T22:00:00+00:00", "note": "A doctor"},
        ],
    }
    preview = words(upload(player, typed(**ADA, **play)))
    assert all(part in preview for part in ("Old Bess", "Duster", "It also brings its log"))
    ada = import_file(player, typed(**ADA, **play))
    [playing] = with_marks_and_kit([player.load(ada)])
    assert (playing.tally.purse, playing.tally.body.damage) == (700, 1)
    assert json.loads(export_file(player, ada)).items() >= play.items()


def test_the_preview_shows_the_character_and_its_house_rules_and_saves_nothing(player):
    page = words(upload(player, typed(**ADA | {"house_rules": {"starting_cp": 120}})))
    assert "Import Ada Quill?" in page
    assert "legal under its own house rules" in page
    assert "Starting CP: 120 (usually 100)" in page
    assert "Big Damn Hero" in page
    assert (Character.objects.count(), Ruleset.objects.filter(standard=False).count()) == (0, 0)


def test_it_arrives_outside_any_campaign_with_nothing_waiting(player):
    ally = {"boon": named("Ally", detail="Wen"), "status": "waiting"}
    data = typed(hitches=[named("Curious", status="waiting")], history=[{"award": 9}, ally])
    assert "The request for Ally (Wen) is withdrawn" in words(upload(player, data))
    character = import_file(player, data)
    assert (character.owner, character.ruleset) == (player.user, Ruleset.standard_one())
    assert (character.state_in_words, player.load(character).build.waiting) == ("Finished", ())


@pytest.mark.django_db(transaction=True)
def test_confirming_twice_at_once_makes_one_character_and_one_ruleset(player):
    fields = confirmation(upload(player, typed(house_rules={"xp_cap": 40})))
    tabs = [Visitor(player.user) for _ in range(2)]
    key = {"Idempotency-Key": str(uuid4())}
    first, second = run_concurrently(
        *(lambda tab=tab: confirm(tab, fields, headers=key) for tab in tabs)
    )
    assert first["HX-Redirect"] == second["HX-Redirect"]
    ruleset = Character.objects.get().ruleset
    assert (ruleset.house_rules, ruleset.reviewed) == ({"xp_cap": 40}, False)
    assert Ruleset.objects.filter(standard=False).count() == 1


def test_a_step_that_breaks_a_rule_is_named_and_left_out(player):
    data = typed(history=[{"award": 3}, {"raise": "Might"}, {"raise": "Dodge"}])
    page = words(upload(player, data))
    assert "history[1]: Might 3 costs 15 XP" in page
    assert "1 step of its history can't be taken and will be left out" in page
    assert player.sheet(import_file(player, data)).xp.unspent == 2


def test_an_illegal_creation_comes_as_a_draft_and_says_what_it_loses(player):
    data = typed(
        attributes=TWOS | {"Might": 9000},
        skills={"Dodge": -1},
        history=[{"award": 3}],
        wishes=[{"raise": "Stealth"}],
    )
    page = words(upload(player, data))
    for told in ("as a draft", "history is left out: 1 step", "wish list", "comes in at 5"):
        assert told in page
    assert "Dodge can't be at level -1, so it is left out" in page
    loaded = player.load(import_file(player, data))
    assert (loaded.character.state, loaded.build.history) == (State.DRAFT, ())
    assert (loaded.sheet.attributes["Might"], loaded.sheet.problems) == (5, [])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "The file is empty."),
        (b"%PDF-1.7", "This isn't valid JSON."),
        (typed(skills={"Stelth": 1}), "Did you mean “Stealth”?"),
        (typed() + b" " * 6_000_000, "over 5 MB"),
    ],
    ids=["empty", "pdf", "misspelled", "huge"],
)
def test_a_file_that_cannot_be_read_says_why(player, data, message):
    assert message in words(upload(player, data))


def test_no_file_is_refused_beside_the_field(player):
    assert "Choose a file." in words(player.client.post("/characters/import/"))


def test_only_a_file_that_was_previewed_here_can_be_confirmed(player):
    fields = confirmation(upload(player, typed()))
    assert "out of date" in refusal(confirm(player, fields | {"packed": "x" + fields["packed"]}))
    assert not Character.objects.exists()


def test_markup_in_a_file_stays_text(player):
    data = typed(name="<i>Bo\n</i>", history=[{"buy_off": named("Secret", detail="<script>")}])
    html = upload(player, data).text
    assert "<i>Bo" not in html
    assert "(&lt;script&gt;)" in html
    assert import_file(player, data).name == "<i>Bo </i>"


def test_staff_see_each_price_that_differs_and_nothing_is_approved_until_they_accept(player):
    campaign = CampaignFactory(house_rules={"skill_xp": [2, 4, 6, 8, 10], "xp_cap": 20})
    MemberFactory(campaign=campaign, user=player.user)
    history = [{"award": 30}, {"raise": "Stealth", "paid": 1}]
    bo = import_file(player, typed(boons=[named("Voice", paid=0)], history=history))
    ok(player.post(bo, f"campaign/join/{campaign.slug}/"))
    assert player.load(bo).character.state == State.APPLYING

    staff = Visitor(campaign.spinner)
    desk = staff.read(campaign, "desk/")
    assert "Voice cost 0 CP, and is 1 CP in these rules." in desk
    assert "Stealth 1 cost 1 XP, and is 2 XP in these rules." in desk
    ok(staff.verdict(bo, **remedy(staff.verdict(bo))))
    xp = player.sheet(bo).xp
    assert (xp.spent, xp.forfeited, xp.unspent) == (1, 9, 20)
    assert player.sheet(import_file(player, export_file(player, bo))).xp == xp


def test_without_a_history_it_joins_as_a_draft_at_the_campaigns_prices(player):
    campaign = CampaignFactory()
    MemberFactory(campaign=campaign, user=player.user)
    bo = import_file(player, typed(finished=True, boons=[named("Voice", paid=0)]))
    assert player.sheet(bo).cp.spent == 50
    ok(player.post(bo, f"campaign/join/{campaign.slug}/"))
    assert (player.load(bo).character.state, player.sheet(bo).cp.spent) == (State.DRAFT, 51)
