"""Whether ten times the characters, in the install or in the campaign, slows a page."""

from collections.abc import Iterator
from functools import partial

from benchmarks.browsing import Browser
from benchmarks.report import Row
from benchmarks.seeding import Table, seed
from benchmarks.timing import Cost, Send, measure
from characters.sheet.fragments import render_cached

# What two measurements of one page may differ by.
NOISE = 1.25
# How many times as much a page shows in a campaign of 200 as in one of 20.
SHOWS_MORE = {"campaign home": 10, "roster": 10, "charts": 10, "desk": 2}


def run() -> Iterator[Row]:
    small, _ = seed(20, 180)
    at_first = _costs(small)
    large, *_ = seed(*[200] * 9)
    among_more, in_large = _costs(small), _costs(large)
    for name, first in at_first.items():
        second, third, shows = among_more[name], in_large[name], SHOWS_MORE.get(name, 1)
        yield Row(
            name,
            " / ".join(f"{c.wall * 1000:.0f} ({c.floors:.1f})" for c in (first, second, third)),
            f"no slower, then at most {shows} times" if shows > 1 else "no slower",
            met=second.floors <= first.floors * NOISE
            and third.floors <= first.floors * NOISE * shows
            and third.queries <= first.queries,
        )


def _costs(table: Table) -> dict[str, Cost]:
    character, campaign = table.characters[0], table.campaign.get_absolute_url()
    player, staff = Browser(character.owner), Browser(table.staff)
    sheet, desk = character.get_absolute_url(), f"{campaign}desk/"
    requests = {
        "character list": partial(player.get, "/characters/"),
        "sheet": partial(player.get, sheet),
        "sheet, for staff": partial(staff.get, sheet),
        "sheet's poll": partial(player.poll, sheet, player.open(sheet).fields["seen"]),
        "history": partial(player.get, f"{sheet}history/"),
        "campaign home": partial(player.get, campaign),
        "roster": partial(staff.get, f"{campaign}roster/"),
        "charts": partial(staff.get, f"{campaign}charts/"),
        "desk": partial(staff.get, desk),
        "desk's poll": partial(staff.poll, desk, staff.open(desk).fields["seen"]),
    }
    return {name: measure(partial(_uncached, send)) for name, send in requests.items()}


def _uncached(send: Send) -> Send:
    render_cached.cache_clear()
    return send
