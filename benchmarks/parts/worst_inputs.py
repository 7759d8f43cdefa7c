"""The worst inputs that stay inside every limit, and what each costs at a quarter and in full.

Each maker takes a size from 0 to 1, and returns a file.
"""

import json
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random
from threading import Event, Thread
from uuid import uuid4

import django
import psutil
from django.contrib.auth.models import User
from django.urls import reverse

from benchmarks.casts.seeding import seed
from benchmarks.casts.workbooks import write_workbook
from benchmarks.clients.browsing import Browser
from benchmarks.report import Row
from campaigns.importing.limits import CELLS_OF_A_SHEET, CHARACTERS
from campaigns.importing.plan import Plan
from campaigns.tables import limits
from campaigns.tables.reading import read_tabs
from characters.files import limits as file_limits
from characters.files import read_character
from characters.loading import load_character
from characters.models import Character
from characters.saving import create_character
from characters.transfer.room import FULL
from rulesapp.models import Ruleset
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.terms import Difficulty, SkillRef

ATTRIBUTES = ["Might", "Agility", "Smarts", "Vigor", "Resolve"]
SKILL_NAMES = (
    "Accounting, Acting, Boxing, Brawl, Camouflage, Carousing, Chemistry, Climbing, Cooking, "
    "Detect Lies, Diagnosis, Diplomacy, Dodge, Explosives, Fast Talk, Fencing, Finance, First Aid, "
    "Forgery, Gambling, Guns (Pistol), Guns (Rifle), Holdout, Intimidation, Judo, Knife, "
    "Leadership, Lock Picking, Mechanic (Starship), Physician, Research, Scrounging, Search, "
    "Shadowing, Singing, Stealth, Streetwise, Surgery, Tactics, Tracking"
)
SKILLS = SKILL_NAMES.split(", ")
# This leaves the stored character room for a few hundred taps.
STEPS = int(file_limits.LINES * FULL) - 1000
# Four times the input may cost this many times as much.
MOST_GROWTH = 5
MEGABYTE = 1024 * 1024

Maker = Callable[[float], bytes]
Action = Callable[[], object]


def percentile_file(size: float = 1) -> bytes:
    """A character with nothing but checks, as an export writes them."""
    skills = ["Electronics", "First aid", "Swim", "Point swords: Epée"]
    history = [
        {"check": skills[n % 4], "rolls": [10 + n % 80], "day": n // 8 + 1, "made_on": "2026-03-07"}
        for n in range(int(STEPS * size))
    ]
    attributes = {"INT": 12, "PCN": 14, "PER": 11, "AGL": 12, "STR": 9}
    return _character_file("percentile", attributes, history, skills=dict.fromkeys(skills, 3))


def jidian_file(size: float = 1) -> bytes:
    """A character with 40 skills, who buys a boon with each award and has staff take it back."""
    history: list[dict[str, object]] = []
    for n in range(int(STEPS * size) // 6):
        history += [{"award": 1}, {"award": 0, "note": f"Game {n}"}]
        history += [{"raise": "Dodge", "id": f"r{n}"}, {"award": 1}, {"award": 0}]
        history += [{"reverse": f"r{n}"}]
    skills = {name.replace(" (", ": ").rstrip(")"): 1 for name in SKILLS}
    history[0] = {"award": 20}
    return _character_file("ji-dian-station", dict.fromkeys(ATTRIBUTES, 2), history, skills=skills)


def _character_file(game: str, attributes: object, history: object, **more: object) -> bytes:
    values = {"format": 1, "game": game, "name": "Methuselah", "attributes": attributes}
    return json.dumps(values | more | {"history": history}).encode()


def workbook_of_tabs(size: float = 1) -> bytes:
    """As many characters as an import takes, each on a tab of its own."""
    cast = range(int(CHARACTERS * size))
    return write_workbook({f"Veteran {n}": [["Name", f"Veteran {n}"], *_traits(n)] for n in cast})


def workbook_of_rows(size: float = 1) -> bytes:
    """The same characters, with a row for each of their traits."""
    rows = [[f"Veteran {n}", *each] for n in range(int(CHARACTERS * size)) for each in _traits(n)]
    return write_workbook({"Cast": [["Character", "Trait", "Level"], *rows]})


def workbook_of_words(size: float = 1) -> bytes:
    """Every cell is filled, with no character. Each tab is small enough to be tried as a sheet."""
    dice, words = Random(1), [f"{a} {b}" for a in SKILLS for b in ("note", "ship", "owed", "x")]
    height, tabs = CELLS_OF_A_SHEET // 20, int(limits.CELLS * size) // CELLS_OF_A_SHEET
    return write_workbook(
        {f"Tab {n}": [dice.choices(words, k=20) for _ in range(height)] for n in range(tabs)}
    )


def workbook_of_long_texts(size: float = 1) -> bytes:
    """Fifty tabs share one long text, so the file is small and what it holds is not."""
    text = "A long story. " * 70
    height = int(limits.LETTERS * size) // len(text) // 50 // 4
    return write_workbook({f"Tab {n}": [[text] * 4] * height for n in range(50)})


def _traits(number: int) -> list[list[str | int]]:
    dice = Random(number)
    return [[name, dice.randint(2, 4)] for name in ATTRIBUTES + SKILLS]


def run() -> Iterator[Row]:
    files = {
        f"{STEPS:,} percentile checks": percentile_file,
        f"{STEPS:,} Ji Dian steps": jidian_file,
    }
    for name, make in files.items():
        yield _row(f"{name}: reading the file", _reading_a_file, make)
        yield _row(f"{name}: the sheet", _opening_the_sheet, make)
        yield _row(f"{name}: a tap", _tapping, make)
    for name, make in {
        f"{CHARACTERS:,} characters, a tab for each": workbook_of_tabs,
        f"{CHARACTERS:,} characters, a row for each trait": workbook_of_rows,
        f"{limits.CELLS:,} cells of words": workbook_of_words,
        "50 tabs of long texts": workbook_of_long_texts,
    }.items():
        yield _row(f"a workbook of {name}: planning its import", _planning_an_import, make)


def _row(label: str, prepare: Callable[[bytes], Action], make: Maker) -> Row:
    """Each is measured in a new process, since Python keeps the memory that it has once used."""
    with ProcessPoolExecutor(1, initializer=django.setup, max_tasks_per_child=1) as pool:
        costs = [pool.submit(_cost_of, prepare, make(size)).result() for size in (0.25, 1)]
    figures = " → ".join(f"{seconds:.2f} s, {megabytes:.0f} MB" for seconds, megabytes in costs)
    target = f"within {MOST_GROWTH} × the time of a quarter"
    return Row(label, figures, target, met=costs[1][0] <= MOST_GROWTH * costs[0][0])


def _cost_of(prepare: Callable[[bytes], Action], file: bytes) -> tuple[float, float]:
    """Return the processor's time, and the most memory that this process and its children held."""
    action, us, done, peaks = prepare(file), psutil.Process(), Event(), [0]

    def watch() -> None:
        while not done.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                peaks.append(sum(each.memory_info().rss for each in (us, *us.children())))

    Thread(target=watch).start()
    started = sum(os.times()[:4])
    try:
        action()
    finally:
        done.set()
    return sum(os.times()[:4]) - started, max(us.memory_info().rss, *peaks) / MEGABYTE


def _reading_a_file(file: bytes) -> Action:
    read_character(json.dumps(json.loads(file) | {"history": []}).encode())  # This loads the rules.
    return partial(read_character, file)


def _opening_the_sheet(file: bytes) -> Action:
    player, character = _stored(file)
    return partial(player.get, character.get_absolute_url())


def _tapping(file: bytes) -> Action:
    player, character = _stored(file)
    assert character.owner
    url, sheet = character.get_absolute_url(), load_character(character.pk, character.owner).sheet
    if not isinstance(sheet, Sheet):
        url += "build/skills/"
        return partial(player.tap, url, player.open(url).purchases[0])
    chance = prepare_attempt(sheet, SkillRef("swim"), Difficulty.NORMAL).chance
    check = {"skill": "swim", "difficulty": Difficulty.NORMAL, "chance": str(chance), "first": "50"}
    return partial(player.post, reverse("characters:play_check", args=[character.pk]), check)


def _stored(file: bytes) -> tuple[Browser, Character]:
    checked, user = read_character(file), User.objects.create(username=str(uuid4()))
    ruleset = Ruleset.standard_one(checked.sheet.book.game)
    character = create_character(
        by=user, owner=user, ruleset=ruleset, story=checked.story, build=checked.sheet.build
    )
    player = Browser(user)
    player.get("/rules/")  # This loads the views.
    return player, character


def _planning_an_import(file: bytes) -> Action:
    [table] = seed(1)

    def plan_import() -> None:
        plan = Plan(table.campaign, read_tabs(file, bool, free_form=True), {})
        if plan.has_columns_settled:
            plan.read_characters()

    return plan_import
