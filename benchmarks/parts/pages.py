"""Sheets, taps and polls, with 2,000 characters in the install."""

from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.casts.builds import PERCENTILE, plain_skills
from benchmarks.casts.seeding import seed, seed_2000
from benchmarks.clients.browsing import Browser
from benchmarks.report import Row
from benchmarks.timing import Cost, Send, measure
from characters.jidian import loading as jidian
from characters.loading import editing_character, load_character
from characters.models import Character, State
from characters.saving import save_character
from characters.sheet.fragments import render_cached
from rulesapp.engine.builds import Entry
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.sheet.experience import award_xp
from rulesapp.jidian.terms import Kind

SHEET_FLOORS = 16
SHEET_QUERIES = 10
PURCHASE_FLOORS = 40
LONG_HISTORY = 500
PURCHASES = {
    "a skill's dot": "skills/",
    "an attribute's dot": "attributes/",
    "a skill from the picker": "skills/?add=1",
    "a boon from the picker": "boons/?add=1",
}


class Player(Browser):
    """Each method sets up one round, and returns the request to time."""

    def __init__(self, character: Character, buys_in: str = "skills/") -> None:
        super().__init__(character.owner)
        assert character.owner
        self.pk, self.user, self.url = character.pk, character.owner, character.get_absolute_url()
        self.start = load_character(self.pk, self.user).build
        self.buys_in = buys_in
        self.random = Random(0)

    def unchanged_sheet(self) -> Send:
        return partial(self.get, self.url)

    def uncached_sheet(self) -> Send:
        render_cached.cache_clear()
        return partial(self.get, self.url)

    def changed_sheet(self) -> Send:
        """Nothing of the purchase is rendered yet, as when another process has taken it."""
        self.purchase(self.buys_in)()
        bought = load_character(self.pk, self.user).build
        self.start_again()
        self.get(self.url)
        with editing_character(self.pk, self.user) as loaded:
            save_character(loaded, build=bought)
        return partial(self.get, self.url)

    def idle_poll(self) -> Send:
        return partial(self.poll, self.url, load_character(self.pk, self.user).revision)

    def builder(self, step: str) -> Send:
        return partial(self.get, f"{self.url}build/{step}")

    def purchase(self, step: str) -> Send:
        """The process has shown the page, and has never seen the result."""
        self.start_again()
        url = f"{self.url}build/{step}"
        form = self.random.choice(self.open(url).purchases)
        return partial(self.tap, url, form)

    def start_again(self) -> None:
        with editing_character(self.pk, self.user) as loaded:
            save_character(loaded, build=self.start)
        render_cached.cache_clear()

    def taps(self, step: str) -> Cost:
        def checked() -> Send:
            assert load_character(self.pk, self.user).build != self.start, (
                "the last tap bought nothing"
            )
            return self.purchase(step)

        self.purchase(step)()
        cost = measure(checked)
        self.start_again()
        return cost


def run() -> Iterator[Row]:
    table, other, *_ = seed_2000()
    veteran, newcomer = Player(table.first(State.APPROVED)), Player(table.first(State.DRAFT))
    yield from _sheets(veteran, "")
    long = Player(_with_long_history(other.first(State.APPROVED)))
    yield measure(long.uncached_sheet).row(f"sheet, uncached, {LONG_HISTORY} in history")
    poll = measure(veteran.idle_poll)
    yield poll.row("poll that finds no change")
    yield measure(partial(veteran.builder, "skills/")).row("builder's skills, shown before")
    for unit, player in {"CP": newcomer, "XP": veteran}.items():
        for label, step in PURCHASES.items():
            yield player.taps(step).row(f"{label}, with {unit}", floors=PURCHASE_FLOORS)
    yield newcomer.taps("hitches/?add=1").row("taking a hitch, in creation", floors=PURCHASE_FLOORS)

    [table] = seed(2, game=PERCENTILE)
    approved, newcomer = table.first(State.APPROVED), Player(table.first(State.DRAFT))
    with_xp = next(e.key for e in Player(approved).start.history if e.key and not e.detail)
    veteran = Player(approved, f"skills/?entry=skill:{with_xp}")
    yield from _sheets(veteran, "percentile ")
    for phase, player in {"creation": newcomer, "play": veteran}.items():
        yield player.taps(player.buys_in).row(
            f"percentile purchase, in {phase}", floors=PURCHASE_FLOORS
        )
    yield Row("one floor", f"{poll.floor * 1000:.2f} ms")


def _sheets(player: Player, game: str) -> Iterator[Row]:
    for label, prepare in {
        "unchanged since shown": player.unchanged_sheet,
        "just after a change": player.changed_sheet,
    }.items():
        cost = measure(prepare)
        yield cost.row(f"{game}sheet, {label}", floors=SHEET_FLOORS, queries=SHEET_QUERIES)
    player.start_again()
    yield measure(player.uncached_sheet).row(f"{game}sheet, uncached")


def _with_long_history(character: Character) -> Character:
    """Awards and purchases by turns, all in force. The purchases fill the sheet with skills."""
    assert character.owner
    with jidian.editing(character.pk, character.owner) as loaded:
        book, build = loaded.book, loaded.build
        choices = (
            Entry(Kind.SKILL, key, level=level)
            for key in plain_skills(book)
            for level in range(1, len(book.rules.skill_xp) + 1)
        )
        while len(build.history) < LONG_HISTORY:
            build = award_xp(book.rules, build, book.rules.attendance_xp, reason="A game")
            shop = Levelling(loaded.engine.evaluate(book, build))
            if len(build.history) < LONG_HISTORY:
                build = shop.choose(
                    next(choice for choice in choices if not shop.offer(choice).problems)
                )
        return save_character(loaded, build=build).character
