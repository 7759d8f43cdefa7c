"""Whatever the site can hold exports and imports: a file has no limit that the site lacks."""

import json
import sys
from uuid import uuid4

import pytest
from django.contrib.auth.models import User

from characters import limits as site
from characters.files import limits, read_character, write_character
from characters.files.schema import json_schema
from characters.transfer import room
from rulesapp.catalogue import spec
from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue import effects, specs
from rulesapp.jidian.catalogue.fixtures import built_in
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.play import kit
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.purchases.wishes import MOST_WISHES
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import evaluate
from rulesapp.jidian.terms import Kind
from rulesapp.percentile.catalogue.specs import HIGHEST_COST
from rulesapp.percentile.play import checks, training
from rulesapp.percentile.terms import TOP_PERCENT
from tests.characters.files.samples import named, percentile_file, read_ji_dian_file, typed
from tests.characters.files.test_writing import assert_reads_back

LONGEST_NAME = spec.LONGEST_NAME + len(": ") + site.SPECIALTY
ALL_XP = int(limits.LINES * room.FULL) * site.LARGEST_AWARD
# The most that the site can put under each key, by the kind of bound that the file has there.
# A key alone stands for that key in any part of a file.
MOST_ON_THE_SITE = {
    "maxLength": {
        "$schema game id undo reverse die way calendar was_calendar": 40,
        "name who": site.NAME,
        "Weapon.name Armor.name": kit.LONGEST_NAME,
        "concept": site.CONCEPT,
        "background notes gear": site.LONG_TEXT,
        "detail was exception": site.DETAIL,
        "note": site.NOTE,
        "reason Mark.note": site.REASON,
        "made_by": max(site.MADE_BY, User._meta.get_field("username").max_length),
        "attributes attribute_rolls native_languages skills skill picks replaces": LONGEST_NAME,
        "raise check train allot convert for day_xp days_used offsets skill_xp": LONGEST_NAME,
    },
    "maxItems": {
        "weapons armor": site.MOST_KIT,
        "wishes": MOST_WISHES,
        "picks": specs.MOST_PICKS**2,
        "roll rolls attribute_rolls skills": 3,
        "Train.rolls": training.MOST_WEEKS * training.CHECKS_A_WEEK,
        "days": checks.LAST_DAY,
    },
    "maximum": {
        "format": 1,
        "HitchChoice.paid": 0,
        "rating": kit.HIGHEST_RATING,
        "amount": max(site.MOST_MONEY, effects.HIGHEST_CREDITS),
        "award forfeited xp paid spent refund from_bonus from_training": ALL_XP,
        "percentile.Rise.paid percentile.Raise.paid": HIGHEST_COST * TOP_PERCENT,
        "percentile.Refund.refund": HIGHEST_COST * TOP_PERCENT,
        "cp": 10 * 1_000,
        "opening_pool carried_over skill_xp": site.LARGEST_OPENING_POOL,
        "attributes attribute_rolls skills level to gain number ease roll rolls": TOP_PERCENT,
        "offsets": TOP_PERCENT,
        "value chance": 100 * TOP_PERCENT,
        "day days same_day was_day": checks.LAST_DAY,
    },
}


def upper_bounds(schema):
    for key, value in schema.items() if isinstance(schema, dict) else enumerate(schema):
        if isinstance(value, dict | list):
            yield from upper_bounds(value)
        elif str(key).lower().removeprefix("exclusive").startswith("max"):
            yield key, value


def most_on_the_site(kind, place):
    most = {key: n for keys, n in MOST_ON_THE_SITE.get(kind, {}).items() for key in keys.split()}
    endings = (place.split(".", n)[-1] for n in range(3))
    return next((most[ending] for ending in endings if ending in most), None)


def test_every_bound_of_the_file_is_at_least_what_the_site_allows():
    """A new bound fails this until the site's own is listed. House rules use the site's model."""
    too_low = [
        (place, kind, bound)
        for part, model in json.loads(json_schema())["$defs"].items()
        for key, schema in model.get("properties", {}).items()
        for kind, bound in upper_bounds(schema)
        if not part.endswith("HouseRules")
        and not (kind in ("maxItems", "maxProperties") and bound == limits.LINES)
        and ((most := most_on_the_site(kind, place := f"{part}.{key}")) is None or bound < most)
    ]
    assert too_low == []


def each(steps):
    return lambda count: [step for n in range(count) for step in steps(str(n))]


def all_reversed(step, how="reverse"):
    """The newest first, so that each has the whole history between it and its reversal."""
    made, taken_back = each(lambda n: [step(n) | {"id": n}]), each(lambda n: [{how: n}])
    return lambda count: made(count) + taken_back(count)[::-1]


def grant(level, **keys):
    return {"raise": "Dodge", "to": level, "source": "granted", **keys}


def check(day, **keys):
    return {"check": "Hide", "rolls": [8], "day": int(day) + 1, **keys}


def allot(label):
    return {"allot": "Hide", "xp": 1, "id": label}


WAIVER = {"exception": "withdrawn:skill:swim", "note": "Swim"}
EITHER_GAME = {
    "awards": each(lambda n: [{"award": 1}]),
    "awards reversed": all_reversed(lambda n: {"award": 1}),
    "opening pools": each(lambda n: [{"opening_pool": int(n) + 1}]),
    "exceptions": each(lambda n: [WAIVER, WAIVER | {"ended": True}]),
}
JI_DIAN = {
    "grants": each(lambda n: [grant(2), grant(1)]),
    "grants reversed": all_reversed(lambda n: grant(int(n) % 2 + 1)),
    "undos": each(lambda n: [{"award": 1}, {"raise": "Dodge", "id": n}, {"undo": n}]),
    "declined requests": each(lambda n: [{"raise": "Dodge", "status": "declined"}]),
    "refunds": each(lambda n: [{"refund": 1, "for": "Voice", "kind": "boon"}]),
}
PERCENTILE = {
    "checks": each(lambda n: [check(n)]),
    "checks reversed": all_reversed(check),
    "one day's checks reversed": all_reversed(lambda n: check(0, xp=0)),
    "training": each(lambda n: [{"train": "Hide", "rolls": [5, 95]}]),
    "weapons": each(lambda n: [{"train": f"Clubs: {n}", "rolls": [5]}]),
    "undos": lambda count: [{"award": 1_000}, *all_reversed(allot, "undo")(count)],
    "refunds": each(lambda n: [{"refund": 1, "for": "Hide"}]),
}
HISTORIES = [
    pytest.param(file, history, id=f"{file.__name__}: {name}")
    for file, histories in ((typed, JI_DIAN), (percentile_file, PERCENTILE))
    for name, history in (EITHER_GAME | histories).items()
]


@pytest.mark.parametrize(("file", "history"), HISTORIES)
def test_three_hundred_of_any_step_read_back(file, history):
    first = read_character(file(history=history(300)))
    text = write_character(first.story, first.sheet)
    again = read_character(text.encode())
    assert (first.problems, again.problems) == ([], [])
    assert len(again.sheet.build.history) >= 300
    assert write_character(again.story, again.sheet) == text


def lines_run_to_read(data):
    """A measure of work that no clock or other process can disturb."""
    lines, before = 0, sys.gettrace()

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        read_character(data)
    finally:
        sys.settrace(before)
    return lines


@pytest.mark.parametrize(("file", "history"), HISTORIES)
def test_each_further_step_takes_no_more_work_than_the_last(file, history):
    read_character(file(history=history(60)))  # This fills the caches.
    short, longer, longest = (lines_run_to_read(file(history=history(n))) for n in (20, 40, 60))
    assert longest - longer < 1.013 * (longer - short)


def test_hundreds_of_boons_and_of_waiting_requests_read_back():
    rules = {"starting_cp": 1_000, "xp_per_cp": 0}
    contacts = [named("Contacts", detail=f"Clerk {n}") for n in range(150)]
    build = read_ji_dian_file(house_rules=rules, boons=contacts, finished=True).sheet.build
    book = Rulebook(built_in(), HouseRules(**rules), reviewed=True)
    for n in range(100):
        ally = Entry(Kind.BOON, "ally", f"Pilot {n}", id=uuid4())
        build = Levelling(evaluate(book, build)).choose(ally)
    assert len(build.requests) == 100
    assert_reads_back(evaluate(book, build))
