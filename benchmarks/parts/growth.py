"""Whether a larger campaign slows its staff's pages, or a larger install a player's."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from urllib.parse import urlencode

from benchmarks.casts.seeding import Table
from benchmarks.casts.veterans import seed_veterans
from benchmarks.clients.browsing import HTMX, Browser, new_key
from benchmarks.report import Row
from benchmarks.timing import Cost, Send, measure
from campaigns.models.nights import CheckIn, GameNight
from campaigns.models.rsvp import Rsvp
from characters.sheet.fragments import render_cached

SMALL, LARGE = 100, 1000
# A page for staff may take this many times as long in the large campaign.
MOST_GROWTH = 2
# This is what two measurements of one page may differ by.
NOISE = 1.25


def run() -> Iterator[Row]:
    small = seed_veterans(SMALL)
    alone = _costs(_players_pages(small))
    large = seed_veterans(LARGE)
    for name, cost in _costs(_players_pages(small)).items():
        yield _row(f"{name}, in a larger install", alone[name], cost, NOISE, "no slower")
    in_small, in_large = _staff_pages(small), _staff_pages(large)
    for name in in_small:
        first, second = _cost(in_small[name]), _cost(in_large[name])
        yield _row(name, first, second, MOST_GROWTH, f"at most {MOST_GROWTH} times")


def _row(name: str, first: Cost, second: Cost, most: float, target: str) -> Row:
    """Wall time counts, since PostgreSQL works in another process. Floors allow for the machine."""
    growth = (second.wall / second.floor) / (first.wall / first.floor)
    figures = f"{first.wall * 1000:.0f} / {second.wall * 1000:.0f} ({growth:.1f} times)"
    return Row(name, figures, target, met=growth <= most and second.queries <= first.queries)


def _players_pages(table: Table) -> dict[str, Send]:
    character = table.characters[0]
    player, sheet = Browser(character.owner), character.get_absolute_url()
    return {
        "character list": partial(player.get, "/characters/"),
        "sheet": partial(player.get, sheet),
        "sheet's poll": partial(player.poll, sheet, player.open(sheet).fields["seen"]),
        "history": partial(player.get, f"{sheet}history/"),
        "campaign home": partial(player.get, table.campaign.get_absolute_url()),
    }


def _staff_pages(table: Table) -> dict[str, Send]:
    staff, campaign = Browser(table.staff), table.campaign.get_absolute_url()
    roster, desk = f"{campaign}roster/", f"{campaign}desk/"
    door = _game_half_full(table).get_absolute_url()
    name = table.characters[-1].name

    def page(url: str, **query: str) -> Send:
        return partial(staff.get, f"{url}?{urlencode(query)}")

    def poll(url: str) -> Send:
        return partial(staff.poll, url, staff.open(url).fields["seen"])

    return {
        "roster": page(roster),
        "roster, by XP": page(roster, sort="-xp"),
        "roster, who has": page(roster, has="Medical 2 or Streetwise 2"),
        "roster's poll": poll(roster),
        "desk": page(desk),
        "desk's poll": poll(desk),
        "door": page(door),
        "door, a name": page(door, name=name),
        "door, a mistyped name": page(door, name=name[:-2] + name[-1] + name[-2]),
        "door's poll": poll(door),
        # This comes after the polls, since it moves the door's revision on.
        "door, a check-in": _checking_in(staff, f"{door}check-in/", table),
        "search": page(f"{campaign}search/", q=name),
    }


def _game_half_full(table: Table) -> GameNight:
    """Every player has said that they are coming, and half have come."""
    campaign = table.campaign
    game = campaign.games.create(day=campaign.ruleset.today())
    Rsvp.objects.bulk_create(
        Rsvp(game=game, day=game.day, member=member, coming=True)
        for member in campaign.members.exclude(user=table.staff)
    )
    CheckIn.objects.bulk_create(CheckIn(game=game, character=c) for c in table.characters[::2])
    return game


def _checking_in(staff: Browser, url: str, table: Table) -> Send:
    arriving = cycle(table.characters[1::2])

    def check_in() -> None:
        form = {"character": next(arriving).pk, "present": "true"}
        assert staff.client.post(url, form, headers=HTMX | new_key()).status_code == 200

    return check_in


def _costs(pages: dict[str, Send]) -> dict[str, Cost]:
    return {name: _cost(send) for name, send in pages.items()}


def _cost(send: Send) -> Cost:
    def uncached() -> Send:
        render_cached.cache_clear()
        return send

    return measure(uncached)
