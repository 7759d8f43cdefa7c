"""Sheets, taps and polls, with 2,000 characters in the install."""

from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.browsing import Browser
from benchmarks.seeding import plain_skills, seed_2000
from benchmarks.timing import Cost, Send, measure
from characters import fragments
from characters.jidian import loading as jidian
from characters.loading import editing, load
from characters.models import Character, State
from characters.saving import save
from rulesapp.builds import Entry
from rulesapp.jidian.experience import award
from rulesapp.jidian.levelling import Levelling
from rulesapp.jidian.terms import Kind

LONG_HISTORY = 500


class Player(Browser):
    """Each method sets up one round, and returns the request to time."""

    def __init__(self, character: Character) -> None:
        super().__init__(character.owner)
        assert character.owner
        self.pk, self.user, self.url = character.pk, character.owner, character.get_absolute_url()
        self.start = load(self.pk, self.user).build
        self.random = Random(0)

    def unchanged_sheet(self) -> Send:
        return partial(self.get, self.url)

    def uncached_sheet(self) -> Send:
        fragments.forget()
        return partial(self.get, self.url)

    def changed_sheet(self) -> Send:
        """The purchase is made as another process would make it: nothing of it is rendered."""
        self.start_again()
        self.get(self.url)
        with jidian.editing(self.pk, self.user) as loaded:
            shop, keys = Levelling(loaded.sheet), plain_skills(loaded.book)
            held = loaded.sheet.held
            wants = [Entry(Kind.SKILL, k, level=held.level((Kind.SKILL, k, "")) + 1) for k in keys]
            want = self.random.choice([want for want in wants if not shop.offer(want).problems])
            save(loaded, build=shop.choose(want))
        return partial(self.get, self.url)

    def idle_poll(self) -> Send:
        return partial(self.poll, self.url, load(self.pk, self.user).revision)

    def builder(self, tab: str) -> Send:
        return partial(self.get, f"{self.url}build/{tab}/")

    def purchase(self, tab: str, *, cached: bool = True) -> Send:
        """The process has shown the page, and has never seen the result."""
        self.start_again()
        url = f"{self.url}build/{tab}/"
        form = self.random.choice(self.open(url).purchases)
        if not cached:
            fragments.forget()
        return partial(self.tap, url, form)

    def start_again(self) -> None:
        with editing(self.pk, self.user) as loaded:
            save(loaded, build=self.start)
        fragments.forget()

    def taps(self, tab: str, *, cached: bool = True) -> Cost:
        def checked() -> Send:
            assert load(self.pk, self.user).build != self.start, "the last tap bought nothing"
            return self.purchase(tab, cached=cached)

        self.purchase(tab)()
        cost = measure(checked)
        self.start_again()
        return cost


def run() -> Iterator[bool]:
    table, other, *_ = seed_2000()
    veteran, newcomer = Player(table.first(State.APPROVED)), Player(table.first(State.DRAFT))
    yield measure(veteran.unchanged_sheet).report("sheet, unchanged since it was shown", 6, 8)
    yield measure(veteran.changed_sheet).report("sheet, just after a change", 12, 8)
    veteran.start_again()
    yield measure(veteran.uncached_sheet).report("sheet, uncached")
    long = Player(_with_long_history(other.first(State.APPROVED)))
    yield measure(long.uncached_sheet).report(f"sheet, uncached, {LONG_HISTORY} in history", 30)
    yield measure(veteran.idle_poll).report("poll that finds no change", 3)
    for unit, player in {"CP": newcomer, "XP": veteran}.items():
        for tab in ("skills", "boons", "attributes"):
            yield player.taps(tab).report(f"tap on {tab}, with {unit}", 15, 12)
    yield veteran.taps("skills", cached=False).report("tap on skills, with XP, uncached")
    yield measure(partial(veteran.builder, "skills")).report("builder's skills, shown before")


def _with_long_history(character: Character) -> Character:
    """Awards and purchases by turns, all in force. The purchases fill the sheet with skills."""
    assert character.owner
    with jidian.editing(character.pk, character.owner) as loaded:
        book, build = loaded.book, loaded.build
        wants = (
            Entry(Kind.SKILL, key, level=level)
            for key in plain_skills(book)
            for level in range(1, len(book.rules.skill_xp) + 1)
        )
        while len(build.history) < LONG_HISTORY:
            build = award(book.rules, build, book.rules.attendance_xp, reason="A game")
            shop = Levelling(loaded.engine.evaluate(book, build))
            if len(build.history) < LONG_HISTORY:
                build = shop.choose(next(want for want in wants if not shop.offer(want).problems))
        return save(loaded, build=build).character
