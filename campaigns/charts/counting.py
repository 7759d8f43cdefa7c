"""Counts what a cast has, from its summaries."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import NamedTuple

from django.db.models import Count
from django.utils import dateformat

from campaigns.models import Campaign
from campaigns.models.nights import CheckIn, GameNight
from campaigns.roster.traits import ATTRIBUTES, Trait

MOST_XP_BANDS = 6


class Bar(NamedTuple):
    label: str
    number: int
    # This is where a tap on it leads, if anywhere.
    url: str = ""


@dataclass(frozen=True, slots=True)
class TraitChart:
    title: str
    # The commonest comes first.
    bars: list[Bar]
    nobody_has: list[str]


def trait_charts(traits: Iterable[Trait], holders: Counter[str], roster: str) -> list[TraitChart]:
    """`roster` is the address at which the roster lists this cast."""
    charts = []
    for group, members in groupby(traits, key=lambda trait: trait.group):
        if group != ATTRIBUTES:
            ranked = sorted(members, key=lambda trait: -holders[trait.key])
            bars = [
                Bar(t.name, holders[t.key], f"{roster}&holds={t.key}&sort=-{t.key}")
                for t in ranked
                if holders[t.key]
            ]
            unheld = [t.name for t in ranked if not holders[t.key] and not t.withdrawn]
            charts.append(TraitChart(group, bars, unheld))
    return charts


def xp_spread(earned: Sequence[int], unit: str) -> list[Bar]:
    """Count in bands of a round width, from the least that anyone has earned to the most."""
    if not earned:
        return []
    least, most = min(earned), max(earned)
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(each for each in widths if most // each - least // each < MOST_XP_BANDS)
    in_band = Counter(amount // width * width for amount in earned)
    return [
        Bar(f"{low} to {low + width - 1} {unit}" if width > 1 else f"{low} {unit}", in_band[low])
        for low in range(min(in_band), most + 1, width)
    ]


def attendance(campaign: Campaign) -> list[Bar]:
    """Count the characters checked in at each game that has begun, latest first."""
    check_ins = CheckIn.objects.filter(game__campaign=campaign)
    came = Counter(dict(check_ins.values_list("game").annotate(Count("pk"))))
    games = campaign.games.filter(cancelled=False).order_by("-day")
    return [
        Bar(_date_and_title(game), came[game.pk], game.get_absolute_url())
        for game in games
        if game.has_begun
    ]


def _date_and_title(game: GameNight) -> str:
    day = dateformat.format(game.day, "j M Y")
    return f"{day}: {game.title}" if game.title else day
