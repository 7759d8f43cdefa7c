"""Sheets, taps and polls, with 2,000 characters in the install."""

from functools import partial
from random import Random

from benchmarks.browsing import Browser
from benchmarks.builds import PERCENTILE, plain_skills
from benchmarks.seeding import seed, seed_2000
from benchmarks.timing import Cost, Send, measure
from characters.fragments import render_cached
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
        render_cached.cache_clear()
        return partial(self.get, self.url)

    def changed_sheet(self) -> Send:
        """Nothing of the purchase is rendered yet, as when another process has taken it."""
        self.purchase("skills")()
        bought = load(self.pk, self.user).build
        self.start_again()
        self.get(self.url)
        with editing(self.pk, self.user) as loaded:
            save(loaded, build=bought)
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
            render_cached.cache_clear()
        return partial(self.tap, url, form)

    def start_again(self) -> None:
        with editing(self.pk, self.user) as loaded:
            save(loaded, build=self.start)
        render_cached.cache_clear()

    def taps(self, tab: str, *, cached: bool = True) -> Cost:
        def checked() -> Send:
            assert load(self.pk, self.user).build != self.start, "the last tap bought nothing"
            return self.purchase(tab, cached=cached)

        self.purchase(tab)()
        cost = measure(checked)
        self.start_again()
        return cost


def run() -> None:
    table, other, *_ = seed_2000()
    veteran, newcomer = Player(table.first(State.APPROVED)), Player(table.first(State.DRAFT))
    _sheets(veteran, "")
    long = Player(_with_long_history(other.first(State.APPROVED)))
    measure(long.uncached_sheet).report(f"sheet, uncached, {LONG_HISTORY} in history", 30)
    measure(veteran.idle_poll).report("poll that finds no change", 3)
    for unit, player in {"CP": newcomer, "XP": veteran}.items():
        for tab in ("skills", "boons", "attributes"):
            player.taps(tab).report(f"tap on {tab}, with {unit}", 15, 12)
    veteran.taps("skills", cached=False).report("tap on skills, with XP, uncached")
    newcomer.taps("hitches").report("tap on hitches, in creation", 15, 12)
    measure(partial(veteran.builder, "skills")).report("builder's skills, shown before")

    [table] = seed(2, game=PERCENTILE)
    veteran, newcomer = Player(table.first(State.APPROVED)), Player(table.first(State.DRAFT))
    _sheets(veteran, "percentile ")
    newcomer.taps("skills").report("percentile tap, in creation", 15, 12)
    veteran.taps("skills").report("percentile tap, in play", 15, 12)


def _sheets(player: Player, game: str) -> None:
    measure(player.unchanged_sheet).report(f"{game}sheet, unchanged since shown", 6, 8)
    measure(player.changed_sheet).report(f"{game}sheet, just after a change", 12, 8)
    player.start_again()
    measure(player.uncached_sheet).report(f"{game}sheet, uncached")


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
