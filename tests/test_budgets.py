"""Each budget fails `is_valid()` with its code, on every form that can meet it."""

from dataclasses import replace

import pytest
from django.core.exceptions import NON_FIELD_ERRORS

from campaigns.access import staff_of
from campaigns.awards.forms import GroupAwardForm
from campaigns.corrections.forms import RefundForm
from campaigns.corrections.refunds import RefundsOwed
from campaigns.nights.forms import GameAwardForm
from campaigns.review.forms import CharacterVerdictForm
from campaigns.review.snapshots import character_version
from characters.jidian.builder.forms import ChoiceForm
from characters.lifecycle.forms import FinishForm, RecordXpForm, ReverseEntryForm
from characters.loading import load_character
from characters.saving import save_character
from rulesapp.engine.experience import set_opening_pool
from tests.campaigns.corrections.test_exceptions_and_refunds import CHEAP_HERO
from tests.campaigns.rules.changing import brew
from tests.factories import CampaignFactory, CharacterFactory
from tests.rulesapp.jidian.characters import parse_entry
from tests.visitors import Visitor, ok

pytestmark = pytest.mark.django_db

AWARD_OF_3 = {"amount": 3, "dated": "2026-03-07", "reason": "A game"}
EIGHT_CP_OF_HITCHES = ["Absent Minded", "Combat Paralysis"]


def loaded(character):
    return load_character(character.pk, character.owner)


def staff(campaign):
    return staff_of(campaign.slug, campaign.spinner)


def check_xp_cap(make_form, character, *, lost):
    """The form is refused and saves nothing, and once confirmed it loses what it said."""
    before = loaded(character).build
    form = make_form()
    assert not form.is_valid()
    assert form.has_error(NON_FIELD_ERRORS, "xp-cap")
    assert loaded(character).build == before

    form = make_form(confirmed=form.confirmation)
    assert form.is_valid(), form.errors
    form.save()
    xp = loaded(character).sheet.xp
    assert (xp.unspent, xp.forfeited) == (30, lost)


def test_a_ninth_point_of_hitches_is_refused():
    character = CharacterFactory(takes=EIGHT_CP_OF_HITCHES)
    form = ChoiceForm({"kind": "hitch", "key": "one-eye"}, loaded=loaded(character))
    assert not form.is_valid()
    assert form.has_error(NON_FIELD_ERRORS, "hitch-cap")


def test_a_purchase_with_no_cp_left_is_refused():
    campaign = CampaignFactory(house_rules={"starting_cp": 50})
    character = CharacterFactory(campaign=campaign)
    form = ChoiceForm({"kind": "skill", "key": "dodge"}, loaded=loaded(character))
    assert not form.is_valid()
    assert form.has_error(NON_FIELD_ERRORS, "cp-overspent")


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ([*EIGHT_CP_OF_HITCHES, "One Eye"], "hitch-cap"),
        (["Dodge 1"], "cp-overspent"),
    ],
)
def test_a_draft_past_a_budget_is_neither_handed_in_nor_approved(choices, code):
    campaign = CampaignFactory(house_rules={"starting_cp": 50})
    draft = loaded(CharacterFactory(campaign=campaign))
    creation = (*draft.build.creation, *map(parse_entry, choices))
    draft = save_character(draft, build=replace(draft.build, creation=creation), state="submitted")
    verdict = {"verdict": "approve", "version": character_version(draft)}
    for form in (FinishForm({}, loaded=draft), CharacterVerdictForm(verdict, loaded=draft)):
        assert not form.is_valid()
        assert form.has_error(NON_FIELD_ERRORS, code), form.errors


def test_recording_3_xp_on_29_loses_2():
    character = CharacterFactory(xp=29)

    def form(**more):
        return RecordXpForm(AWARD_OF_3 | more, loaded=loaded(character))

    check_xp_cap(form, character, lost=2)


def test_recording_3_xp_on_27_needs_no_confirmation():
    assert RecordXpForm(AWARD_OF_3, loaded=loaded(CharacterFactory(xp=27))).is_valid()


def test_an_award_of_3_xp_on_29_loses_2():
    campaign = CampaignFactory()
    character = CharacterFactory(campaign=campaign, xp=29)

    def form(**more):
        data = AWARD_OF_3 | {"characters": [character.pk]} | more
        return GroupAwardForm(data, member=staff(campaign))

    check_xp_cap(form, character, lost=2)


def test_a_games_3_xp_on_29_loses_2():
    campaign = CampaignFactory()
    character = CharacterFactory(campaign=campaign, xp=29)
    game = campaign.games.create(day=campaign.ruleset.today())

    def form(**more):
        data = {"previewed": "true", **more}
        return GameAwardForm(data, game=game, amounts={character.pk: 3}, by=campaign.spinner)

    check_xp_cap(form, character, lost=2)


def test_a_refund_of_3_xp_on_29_loses_2():
    campaign = CampaignFactory()
    character = CharacterFactory(campaign=campaign, takes=["Big Hero"], xp=29)
    brew(campaign, CHEAP_HERO)
    [due] = RefundsOwed(staff(campaign)).load()

    def form(**more):
        return RefundForm({"refunds": list(due.refunds), **more}, member=staff(campaign))

    check_xp_cap(form, character, lost=2)


def test_reversing_a_purchase_of_10_xp_on_23_loses_3():
    character = CharacterFactory(xp=30)
    player = Visitor(character.owner)
    player.take(character, "Might 3")
    ok(player.post(character, "history/record/", **AWARD_OF_3))
    entry = player.entry(character, "Might")

    def form(**more):
        return ReverseEntryForm({"reason": "A slip", **more}, loaded=loaded(character), entry=entry)

    check_xp_cap(form, character, lost=3)


def test_finishing_asks_about_50_cp_and_then_about_10_xp_of_a_pool_of_40():
    character = CharacterFactory()
    draft = loaded(character)
    save_character(draft, build=set_opening_pool(draft.build, 40))
    first = FinishForm({}, loaded=loaded(character))
    assert first.has_error(NON_FIELD_ERRORS, "cp-left")

    def form(confirmed=first.confirmation):
        return FinishForm({"confirmed": confirmed}, loaded=loaded(character))

    check_xp_cap(form, character, lost=10)


def test_approving_a_rebuild_counts_what_the_old_sheet_has_earned_since():
    campaign = CampaignFactory()
    old = CharacterFactory(campaign=campaign, xp=25)
    spinner, player = Visitor(campaign.spinner), Visitor(old.owner)
    player.take(old, "Might 3")
    ok(spinner.post(old, "staff/rebuild/", reason="New rules"))
    new = old.rebuilds.get()
    player.hand_in(new)
    ok(spinner.award(campaign, 9, old))
    shown = spinner.load(new)
    verdict = {"verdict": "approve", "version": character_version(shown)}
    form = CharacterVerdictForm(verdict, loaded=shown)
    assert form.has_error(NON_FIELD_ERRORS, "xp-cap")
    assert "4 XP would be lost" in form.asking.message
    ok(spinner.verdict(new, confirmed=form.confirmation))
    assert spinner.sheet(new).xp.forfeited == 4
