"""Whatever the gate lets through, every page can show. HOMEBREW_SEEDS=100 tries harder."""

import json
import os
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

import pytest

from characters.files import read_character
from characters.saving import create_character
from characters.story import Story
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Refused
from rulesapp.games import all_engines, engine_of
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew
from rulesapp.jidian.purchases import creation
from rulesapp.jidian.purchases.levelling import Granting
from rulesapp.jidian.sheet.sheet import evaluate
from rulesapp.percentile.purchases import experience, raising
from rulesapp.percentile.terms import SkillRef
from rulesapp.rulebooks import rulebook_for
from tests.campaigns.rules.changing import brew
from tests.factories import CampaignFactory, MemberFactory
from tests.rulesapp.homebrew_strategies import RandomHomebrew
from tests.rulesapp.percentile import characters as percentile
from tests.rulesapp.standins import with_ids
from tests.visitors import Visitor, ok

SEEDS = range(int(os.environ.get("HOMEBREW_SEEDS", "1")))
JUNK = [
    None,
    True,
    -1,
    10**30,
    1.5,
    float("nan"),
    "",
    "\0",
    "\ud800",
    "W" * 999,
    [],
    [[]],
    {"": {}},
]


def jidian_builds(book, dice):
    def choices():
        for kind in ("skill", "boon", "hitch", "talent") * 12:
            key = dice.choice(dice.keys[kind])
            if spec := book.catalogue.by_kind[kind].get(key):
                yield choice_of(spec)

    def choice_of(spec):
        if spec.kind == "talent":
            picks = (dice.choice(p.options) for p in spec.picks for _ in range(p.count))
            return Entry(spec.kind, spec.key, picks=tuple(map(str, picks)))
        if spec.kind == "skill":
            return Entry(spec.kind, spec.key, "A" * (spec.specialty != "none"), dice.randint(1, 5))
        detail = dice.choice(book.catalogue.detail_choices(spec) or ["A" * bool(spec.detail)])
        return Entry(spec.kind, spec.key, detail, dice.randint(1, len(spec.levels)))

    def shopping(build, shop):
        for choice in choices():
            with suppress(Refused):
                build = shop(evaluate(book, build)).choose(choice)
        return replace(build, creation=with_ids(build.creation), history=with_ids(build.history))

    draft = shopping(creation.blank_build(), lambda s: creation.Creation(s).keeping_extra_hitches())
    yield draft
    settled = tuple(replace(e, status="approved", id=None) for e in draft.creation)
    yield shopping(
        creation.with_prices_recorded(evaluate(book, replace(draft, creation=settled))), Granting
    )


def percentile_builds(book, dice):
    def raised(character):
        for key in filter(book.catalogue.skills.get, dice.keys["skill"]):
            ref = SkillRef(key, "A" * (book.catalogue.skills[key].specifics != "none"))
            with suppress(Refused):
                if character.build.finished:
                    character = character.do(experience.award_bonus_xp, 60).do(
                        experience.allot_bonus_xp, ref, 60
                    )
                rolled = character.sheet.line(ref).next_raise.dice and character.build.finished
                character = character.do(raising.raise_skill, ref, None, (1,) if rolled else ())
        return character

    draft = raised(percentile.Character(book, percentile.draft().build))
    yield draft.build
    yield raised(percentile.Character(book, percentile.veteran({}).build)).build


GAMES = {
    "ji-dian-station": (jidian_builds, ["skills", "boons", "hitches", "talents"]),
    "percentile": (percentile_builds, ["skills", "weapons", "languages"]),
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_characters_built_under_some_homebrew_can_be_shown_under_any_other(db, game, seed):
    campaign, dice = CampaignFactory(game=game), RandomHomebrew(seed, engine_of(game))
    builds, tabs = GAMES[game]
    first = dice.homebrew(tries=60)
    assert any(key.startswith("x-") for entries in first.values() for key in entries)
    brew(campaign, first)
    owner = MemberFactory(campaign=campaign).user
    draft, veteran = (
        create_character(
            by=owner, owner=owner, ruleset=campaign.ruleset, story=Story("Ada"), build=build
        )
        for build in builds(rulebook_for(campaign.ruleset), dice)
    )
    player, staff = Visitor(owner), Visitor(campaign.spinner)
    for character in (draft, veteran):
        assert read_character(player.get(character, "export/").getvalue()).sheet
    brew(campaign, dice.homebrew(first, tries=30))
    pages = [
        *((draft, f"build/{tab}/?add=1") for tab in (*tabs, "review")),
        *((veteran, path) for path in ("", "play/", "history/", "sheet.pdf", "card.pdf")),
        *((veteran, f"build/{tab}/?add=1") for tab in tabs[:2]),
        *(
            (draft, f"build/skills/?entry={kind}:{next(iter(entries))}")
            for kind, entries in campaign.ruleset.homebrew.items()
        ),
        (campaign, "rules/skills/"),
    ]
    for thing, path in pages:
        assert player.get(thing, path).status_code == 200, path
    ok(staff.get(veteran, "staff/"))
    for kind, entries in campaign.ruleset.homebrew.items():
        ok(staff.get(campaign, f"homebrew/{kind}/{next(iter(entries))}/"))


def places(value):
    for leg, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, leg
        if isinstance(inner, dict | list):
            yield from places(inner)


@pytest.mark.parametrize("engine", all_engines(), ids=lambda engine: engine.key)
def test_junk_anywhere_is_refused_in_words_or_made_sound(engine):
    dice, catalogue = RandomHomebrew(0, engine), engine.built_in()
    sound, refusals = dice.homebrew(tries=30), 0
    for _ in range(150 * len(SEEDS)):
        spoiled = deepcopy(sound)
        holder, leg = dice.choice(list(places(spoiled)))
        holder[leg] = dice.choice(JUNK)
        try:
            kept = checked_homebrew(catalogue, spoiled)
        except HomebrewError as error:
            refusals += bool(str(error).encode())
        else:
            text = json.dumps(kept, ensure_ascii=False, allow_nan=False).encode()
            assert b"null" not in text
            assert checked_homebrew(catalogue, json.loads(text)) == kept
    assert refusals > 100
