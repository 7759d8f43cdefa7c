"""The pages of the month between games, after one month of play and after three years."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import accumulate, product
from random import Random
from time import perf_counter
from urllib.parse import urlencode

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.casts.seeding import Table
from benchmarks.casts.veterans import seed_veterans
from benchmarks.clients.browsing import Browser, text_of
from benchmarks.report import Row
from benchmarks.timing import Send, measure
from campaigns.models.downtime import DowntimeAction
from campaigns.models.news import News, Topic
from campaigns.models.rumours import Audience
from campaigns.notes.records import add_notes
from campaigns.purses.staff_changes import Payment, pay_and_fine
from campaigns.search.index import forget_indexes
from campaigns.summaries.refreshing import refresh_all_summaries
from characters.models import Character, Comment

CHARACTERS, MONTHS = 200, 36
MOST_SECONDS = 0.150
# Each character does these every month: (key, name, unit, group).
MEANS = [
    ("personal", "Personal action", "", ""),
    ("personal", "Personal action", "", ""),
    ("influence:underworld", "Influence (Underworld)", "point", "Underworld"),
]
ACTION_WORDS, RESULT_WORDS, RUMOUR_WORDS, NOTE_WORDS = 40, 40, 40, 200
RUMOURS_A_MONTH, HEARD_BY, NOTES_A_MONTH = 10, 40, 5
SYLLABLES = "ba ko ri tan mel su dor fi ga hen ju lo mar ne pi qua ros ti vel wy"
# Words are drawn as in real prose, where the nth commonest comes 1/n as often as the first.
COMMON = "the and of to a in she he dock crate marshal ship money night asks finds"
WORDS = [*COMMON.split(), *map("".join, product(SYLLABLES.split(), repeat=3))]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def run() -> Iterator[Row]:
    young, old = _played_for(1), _played_for(MONTHS)
    at_first = _pages(young)
    for name, send in _pages(old).items():
        first, cost = measure(lambda n=name: at_first[n]), measure(lambda s=send: s)  # type: ignore[misc]
        yield Row(
            f"three years on: {name}",
            f"{cost.wall * 1000:.0f} / {cost.floors:.1f} / {cost.queries}",
            f"{MOST_SECONDS * 1000:.0f} ms, and the queries of the first month",
            met=cost.wall <= MOST_SECONDS and cost.queries <= first.queries,
        )
    search = _pages(old)["search, a rare word"]
    forget_indexes()
    started = perf_counter()
    search()
    yield Row(
        "three years on: a process's first search", f"{(perf_counter() - started) * 1000:.0f}"
    )


def _pages(table: Table) -> dict[str, Send]:
    staff, player = Browser(table.staff), Browser(table.characters[0].owner)
    home = table.campaign.get_absolute_url()

    def search(browser: Browser, query: str) -> Send:
        send = partial(browser.get, f"{home}search/?{urlencode({'q': query})}")
        assert "<mark>" in text_of(send()), f"{query} finds nothing"
        return send

    return {
        "search, a rare word": search(staff, "Whitefall"),
        "search, with a slip": search(staff, "Whitfeall"),
        "search, a word in a third of all actions": search(staff, "marshal"),
        "search, three such words": search(staff, "marshal dock crates"),
        "search, for a player": search(player, "marshal"),
        "desk": partial(staff.get, f"{home}desk/"),
        "downtime, for staff": partial(staff.get, f"{home}downtime/"),
        "a player's home": partial(player.get, home),
    }


def _played_for(months: int) -> Table:
    """The latest downtime has closed, and a third of its actions have a draft result."""
    table, random = seed_veterans(CHARACTERS, summaries=False), Random(months)
    with transaction.atomic():
        for ago in reversed(range(months + 1)):
            day = timezone.now() - timedelta(days=30 * ago + 20)
            _add_downtime(table, day, random, is_released=ago > 0)
            _add_rumours(table, day, random)
            _add_notes_and_payments(table, random)
    refresh_all_summaries()
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as it soon would, in mid-measurement
    return table


def _prose(random: Random, words: int) -> str:
    return " ".join(random.choices(WORDS, cum_weights=WEIGHTS, k=words)).capitalize() + "."


def _add_downtime(table: Table, day: datetime, random: Random, *, is_released: bool) -> None:
    game = table.campaign.games.create(day=day.date(), notes=_prose(random, RUMOUR_WORDS))
    released_at = day + timedelta(days=18) if is_released else None
    downtime = table.campaign.downtimes.create(
        game=game,
        title=f"After {game}",
        opened_at=day,
        closes_at=day + timedelta(days=14),
        released_at=released_at,
    )
    actions: list[DowntimeAction] = []
    for character, (key, name, unit, group) in product(table.characters, MEANS):
        is_answered = is_released or random.random() < 1 / 3
        actions.append(
            DowntimeAction(
                downtime=downtime,
                character=character,
                means_key=key,
                means_name=name,
                unit=unit,
                group=group,
                text=_prose(random, ACTION_WORDS),
                handed_in_at=day + timedelta(minutes=len(actions)),
                result=_prose(random, RESULT_WORDS) if is_answered else "",
                is_answered=is_answered,
                released_at=released_at,
            )
        )
    actions[0].text += " Then she goes to Whitefall."
    DowntimeAction.objects.bulk_create(actions)
    _tell(table, table.characters, day, topic=Topic.DOWNTIME, words="The results are out.")


def _add_rumours(table: Table, day: datetime, random: Random) -> None:
    for _ in range(RUMOURS_A_MONTH):
        rumour = table.campaign.rumours.create(
            text=_prose(random, RUMOUR_WORDS), sent_at=day, audience=Audience.CHOSEN
        )
        heard_by = random.sample(table.characters, HEARD_BY)
        _tell(table, heard_by, day, topic=Topic.RUMOUR, rumour=rumour)


def _add_notes_and_payments(table: Table, random: Random) -> None:
    campaign, cast = table.campaign, table.characters
    about = random.sample(cast, NOTES_A_MONTH)
    add_notes(campaign, [(each, _prose(random, NOTE_WORDS)) for each in about], by=table.staff)
    pay_and_fine(
        [Payment(each.pk, amount, _prose(random, 4)) for each in cast for amount in (40, -15)]
    )
    Comment.objects.bulk_create(
        Comment(character=each, ruleset=campaign.ruleset, from_staff=True, text=_prose(random, 20))
        for each in random.sample(cast, HEARD_BY)
    )


def _tell(table: Table, characters: list[Character], day: datetime, **fields: object) -> None:
    """All but the last month's news has been read."""
    is_read = timezone.now() - day > timedelta(days=30)
    News.objects.bulk_create(
        News(campaign=table.campaign, character=each, made_at=day, is_read=is_read, **fields)
        for each in characters
    )
