"""A game night against a real server: five quiet minutes, and five with staff at work."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from statistics import quantiles
from threading import Event
from time import perf_counter, sleep

import psutil
from django.contrib.auth.models import User
from django.db.models import F, Sum
from django.urls import reverse

from benchmarks.casts.seeding import Table, seed
from benchmarks.casts.veterans import seed_veterans
from benchmarks.clients import crowd
from benchmarks.clients.browsing import Page
from benchmarks.clients.crowd import POLL_SECONDS, Door, Habit, Player, Timed, keeping_up
from benchmarks.clients.remote import RemoteBrowser
from benchmarks.clients.serving import running_server
from benchmarks.parts import worst_inputs
from benchmarks.report import Row
from campaigns.models import Role
from campaigns.models.nights import CheckIn
from campaigns.summaries.refreshing import refresh_all_summaries
from characters.loading import load_as_staff
from characters.models import Character, EntryRow, Phase
from characters.models.play import MarkRow
from hitchpost.backup.automatic import back_up_if_due
from rulesapp.engine.money import MoneyKind

CAST, SHEETS, DOORS = 1000, 300, 4
TAPS_A_SECOND = 20
SECONDS = 300
SECONDS_FOR_EACH_ARRIVAL = 4
# Those who tap have this much to spend, so that none runs out.
XP = 500
AWARD = 2
QUIET_MILLISECONDS, BUSY_MILLISECONDS, LONGEST_WRITE = 100, 300, 1


def run() -> Iterator[Row]:
    table, [stranger] = _seed_cast(), seed(1)
    worst = [
        (reverse("characters:import"), worst_inputs.percentile_file()),
        (f"{stranger.campaign.get_absolute_url()}import/", worst_inputs.workbook_of_tabs()),
    ]
    refresh_all_summaries()
    back_up_if_due()  # or the server would make the day's backup in mid-measurement
    with running_server() as (port, pid):
        present = table.characters[:SHEETS]
        friends = zip(present, [*present[1:], present[0]], strict=True)
        players, doors = [Player(port, *pair) for pair in friends], _doors(port, table)
        habits = _habits(players, doors)

        cpu_before = _cpu_seconds(pid)
        with keeping_up(habits) as timed:
            sleep(SECONDS)
        yield from _timing_rows("a game night", timed, QUIET_MILLISECONDS)
        between = SHEETS * SECONDS / sum(player.sheet.polls for player in players)
        yield Row("a sheet polled, on average", f"every {between:.1f} s")
        yield Row("the server's CPU", f"{(_cpu_seconds(pid) - cpu_before) / SECONDS:.0%} of a core")

        staff, sender = RemoteBrowser(port, table.staff), RemoteBrowser(port, stranger.staff)
        with ThreadPoolExecutor(2) as pool, keeping_up(habits) as timed:
            over = Event()
            nuisance = pool.submit(_send_in_turn, sender, worst, over)
            work = pool.submit(_do_staff_work, staff, table)
            try:
                sleep(SECONDS)
            finally:
                over.set()
        nuisance.result()
        yield from _timing_rows("with staff at work", timed, BUSY_MILLISECONDS)
        yield Row("the staff's work took, partly after the crowd had gone", work.result())
    longest = max(each.seconds for each in timed if each.kind in (crowd.TAPS, crowd.CHECK_INS))
    target = f"under {LONGEST_WRITE} s"
    yield Row("the slowest tap or check-in", f"{longest:.2f} s", target, longest < LONGEST_WRITE)
    yield _ledgers_row(table, players, doors)


def _seed_cast() -> Table:
    """Those who are present are new characters with XP to spend. The rest are veterans."""
    table = seed_veterans(CAST, summaries=False)
    table.campaign.ruleset.house_rules = {"xp_cap": 999}
    table.campaign.ruleset.save()
    history = EntryRow.objects.filter(character__in=table.characters[:SHEETS], phase=Phase.PLAY)
    first = history.earliest("position").position
    history.filter(position__gt=first).delete()
    history.update(paid=-XP)
    return table


def _doors(port: int, table: Table) -> list[Door]:
    campaign = table.campaign
    url = campaign.games.create(day=campaign.ruleset.today()).get_absolute_url()
    doors = []
    for number in range(DOORS):
        user = User.objects.create(username=f"door{number}")
        campaign.members.create(user=user, name=user.username, role=Role.DOOR)
        doors.append(Door(port, user, url, table.characters[number::DOORS]))
    return doors


def _habits(players: Sequence[Player], doors: Sequence[Door]) -> list[Habit]:
    pages = [*(player.sheet for player in players), *(door.list for door in doors)]
    # An arrival takes a search, a check-in and a look at the list.
    at_the_door = SECONDS_FOR_EACH_ARRIVAL / 3
    return [
        *(Habit(page.poll_unless_paused, POLL_SECONDS, is_regular=True) for page in pages),
        *(Habit(player.tap, SHEETS / TAPS_A_SECOND) for player in players),
        *(Habit(door.take_next_step, at_the_door, is_regular=True) for door in doors),
    ]


def _do_staff_work(staff: RemoteBrowser, table: Table) -> str:
    """Return how long each piece took, in words."""
    took = []
    for name, work in {"award": _award, "rule": _change_a_rule, "pack": _print}.items():
        started = perf_counter()
        work(staff, table)
        took.append(f"{name} {perf_counter() - started:.0f} s")
    return ", ".join(took)


def _send_in_turn(sender: RemoteBrowser, files: list[tuple[str, bytes]], done: Event) -> None:
    for url, file in cycle(files):
        if done.is_set():
            return
        sender.upload(url, file)


def _award(staff: RemoteBrowser, table: Table) -> None:
    everyone = [character.pk for character in table.characters]
    today = table.campaign.ruleset.today()
    form = {"characters": everyone, "amount": AWARD, "dated": today, "reason": "A good year"}
    assert staff.submit(f"{table.campaign.get_absolute_url()}xp/", form).location


def _change_a_rule(staff: RemoteBrowser, table: Table) -> None:
    """It changes every character's Subdual."""
    url = f"{table.campaign.get_absolute_url()}house-rules/"
    preview = staff.submit(url, Page(staff.get(url).text).fields | {"subdual_per_vigor": "3"})
    saved = staff.submit(url, [*preview.fields_sent_on, ("why", "Fights were too short")])
    assert saved.location, saved.text


def _print(staff: RemoteBrowser, table: Table) -> None:
    url = reverse("campaigns:start_pack", args=[table.campaign.slug])
    pack = staff.submit(url, {"who": "in-play", "size": "letter", "spares": 0}).location
    assert staff.get(f"{pack.partition('?')[0]}pack.pdf").body.startswith(b"%PDF")


def _timing_rows(title: str, timed: Sequence[Timed], most: int) -> Iterator[Row]:
    errors = sum(each.kind == crowd.ERRORS for each in timed)
    yield Row(f"{title}: errors", f"{errors} in {len(timed):,} requests", "none", met=not errors)
    kinds = (crowd.TAPS, crowd.CHECK_INS, crowd.PAGES, crowd.IDLE_POLLS)
    by_kind = {kind: [each for each in timed if each.kind == kind] for kind in kinds}
    for kind, some in {"all requests": timed, **by_kind}.items():
        cuts = quantiles((each.seconds * 1000 for each in some), n=100)
        figures = f"median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms"
        yield Row(f"{title}: {kind}", figures, f"p95 under {most} ms", met=cuts[94] < most)


def _ledgers_row(table: Table, players: Sequence[Player], doors: Sequence[Door]) -> Row:
    """Compare what is stored with what the browsers were told."""
    present = Character.objects.filter(pk__in=[each.pk for each in table.characters[:SHEETS]])
    loaded = {each.character.pk: each for each in load_as_staff(present, None)}
    payments = MarkRow.objects.filter(kind=MoneyKind.PAY)
    received = MarkRow.objects.filter(kind=MoneyKind.RECEIVE)
    checks = [
        EntryRow.objects.filter(paid=-AWARD, reason="A good year").count() == CAST,
        CheckIn.objects.count() == sum(door.checked_in for door in doors),
        payments.count() == received.count() == sum(player.paid for player in players),
        present.aggregate(sum=Sum(F("purse_change")))["sum"] == 0,
    ]
    for number, player in enumerate(players):
        each = loaded[table.characters[number].pk]
        bought = [entry.paid or 0 for entry in each.build.history if entry.kind == "skill"]
        checks += [
            len(bought) == player.bought,
            each.sheet.xp.unspent == XP + AWARD - sum(bought),
            each.character.purse_change == players[number - 1].paid - player.paid,
        ]
    taps = sum(player.bought + player.paid for player in players)
    figures = f"{checks.count(False)} of {len(checks)} sums wrong, after {taps:,} taps"
    return Row("the ledgers", figures, "they add up", met=all(checks))


def _cpu_seconds(pid: int) -> float:
    server = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True)))
