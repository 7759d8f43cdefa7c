"""What holds for every draft."""

import re
from contextlib import suppress
from dataclasses import fields, replace

from hypothesis import given
from hypothesis import strategies as st

from rulesapp.engine.builds import Build
from rulesapp.engine.problems import Refused
from rulesapp.engine.totals import Total
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.terms import SkillRef
from rulesapp.text.phrasing import MINUS
from tests.rulesapp.jidian.characters import draft
from tests.rulesapp.jidian.strategies import choices


@st.composite
def drafts(draw, *, legal=False):
    character = draft(starting_cp=draw(st.sampled_from([100, 55])), reviewed=draw(st.booleans()))
    if draw(st.booleans()):
        character = character.take_for_the_story("Gluttony")
    for choice in draw(st.lists(choices, min_size=3, max_size=12)):
        with suppress(Refused):
            changed = character.take(choice)
            character = changed if changed.sheet.legal or not legal else character
    return character


def seen(character):
    sheet = character.sheet
    traits = [
        (held.trait.key, held.entry.detail, held.level) for held in sheet.boons + sheet.hitches
    ]
    return sheet.cp, sheet.attributes, traits, sheet.skills, sheet.stats, sheet.problems


def former_level(character, choice):
    return character.sheet.held.level(character.book.former_slot(choice))


def accepted(character, candidates):
    """Each choice that the draft takes, with the draft that it makes."""
    for choice in candidates:
        with suppress(Refused):
            yield choice, character.take(choice)


several = st.lists(choices, min_size=5, max_size=10)


@given(drafts(), several)
def test_adding_then_removing_changes_nothing(character, candidates):
    for choice, added in accepted(character, candidates):
        if choice.level and not choice.was and not former_level(character, choice):
            removed = added.take(replace(choice, level=0))
            assert seen(removed) == seen(character)


@given(drafts(), st.randoms(use_true_random=False))
def test_the_order_of_a_drafts_entries_does_not_matter(character, random):
    entries = random.sample(character.build.creation, len(character.build.creation))
    assert seen(character.saved(Build(tuple(entries)))) == seen(character)


@given(drafts(legal=True), choices, several)
def test_two_choices_give_the_same_draft_in_either_order(character, one, others):
    slot = character.book.slot
    for other in others:
        if slot(one) != slot(other) and not one.was and not other.was:
            with suppress(Refused):
                forwards, backwards = character.take(one, other), character.take(other, one)
                if not any(comes_free(character, *pair) for pair in ((one, other), (other, one))):
                    assert seen(forwards) == seen(backwards)


def comes_free(character, choice, other):
    """Asking for a language level that is already free chooses nothing, so nothing is kept."""
    slot = character.book.slot(choice)
    drafts = (character, character.take(other))
    return any(0 < choice.level <= each.sheet.held.free_level(slot) for each in drafts)


def added_up(reasons):
    """A term is a label and a number, or a product such as twice Might."""
    pattern = rf"(^|[+{MINUS}] )(?:(\d+) × )?.+? (\d+)(?= [+{MINUS}] |$)"
    terms = re.findall(pattern, reasons.replace(" (house rule)", ""))
    return sum((-1 if MINUS in sign else 1) * int(times or 1) * int(n) for sign, times, n in terms)


@given(drafts())
def test_a_total_equals_the_sum_of_its_printed_reasons(character):
    sheet = character.sheet
    lines = [*sheet.skills, sheet.rolls.line(SkillRef("guns", "Musket"))]
    numbers = [getattr(sheet.stats, field.name) for field in fields(sheet.stats)]
    numbers += [sheet.cp.balance, *(each.total for each in (*lines, *sheet.stats.parries))]
    for total in (number for number in numbers if isinstance(number, Total)):
        assert total.value == sum(term.value for term in total.terms) == added_up(total.reasons)
    assert sheet.cp.left == sheet.cp.starting + sheet.cp.from_hitches - sheet.cp.spent


@given(drafts(), several, st.booleans())
def test_the_price_offered_is_the_change_in_cp(character, candidates, swapping):
    for choice in candidates:
        shop = Creation(character.sheet)
        shop = shop.without_family_of(choice) if swapping else shop
        offer = shop.offer(choice)
        if not offer.problems:
            after = character.saved(shop.choose(choice))
            assert offer.price == character.sheet.cp.left - after.sheet.cp.left


@given(drafts(legal=True), several)
def test_only_taking_away_can_spoil_a_legal_draft(character, candidates):
    for choice, changed in accepted(character, candidates):
        assert changed.sheet.legal or choice.level < former_level(character, choice)


def forced(character, choice):
    """The draft with the choice written straight in, as a file could have it."""
    book = character.book
    kept = [e for e in character.build.creation if book.slot(e) != book.former_slot(choice)]
    return character.saved(Build((*kept, replace(choice, was=""))))


@given(drafts(), several)
def test_a_refused_change_would_have_created_or_worsened_a_problem(character, candidates):
    before = character.sheet
    for choice in candidates:
        after = forced(character, choice).sheet
        for problem in Creation(before).offer(choice).problems:
            now = {p.fault for p in after.problems if p.code == problem.code}
            deeper = choice.level > former_level(character, choice) or choice.was
            costlier = after.cp.left < before.cp.left
            assert now - {p.fault for p in before.problems} or (now and (deeper or costlier))


@given(drafts(legal=True))
def test_finishing_changes_no_number(character):
    character = character.under(starting_cp=character.sheet.cp.starting, reviewed=False)
    for entry in character.build.waiting:
        character = character.approve(entry)
    assert seen(character.finish()) == seen(character)
