"""What a note can be linked to, and finding that by name."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import dateformat

from campaigns.models import Member, StaffNote
from campaigns.models.nights import GameNight
from campaigns.slips.players import Players
from characters.models import Character
from rulesapp.text.name_search import find_by_name

MOST_FOUND = 8
GAMES_SUGGESTED = 2


@dataclass(frozen=True, slots=True)
class Linkable:
    # This is the form's field: "characters" or "games".
    field: str
    pk: UUID
    name: str
    aside: str


def linkable_characters(member: Member, note: StaffNote | None = None) -> QuerySet[Character]:
    """One that has left the campaign keeps the links that it has."""
    here = Q(ruleset=member.campaign.ruleset_id)
    known = here | Q(pk__in=note.links.values("character")) if note else here
    return Character.objects.filter(known).exclude(owner=member.user_id)


def linked_and_offered(
    member: Member, note: StaffNote | None, ticked: Collection[str], typed: str = ""
) -> list[tuple[Linkable, bool]]:
    """List what is ticked, and then what the typed name finds, or else the nearest games."""
    campaign, players = member.campaign, Players(member.campaign)
    characters = linkable_characters(member, note).only("name", "owner").order_by("name", "pk")
    games = list(campaign.games.order_by("day"))
    everything = [
        *(Linkable("characters", c.pk, c.name, players.label_of(c) or "NPC") for c in characters),
        *map(_as_linkable, reversed(games)),
    ]
    linked = [each for each in everything if str(each.pk) in ticked]
    if typed:
        others = [each for each in everything if str(each.pk) not in ticked]
        offered = find_by_name(others, typed, lambda each: (each.name, each.aside))[:MOST_FOUND]
    else:
        coming = [game for game in games if not (game.is_over or game.cancelled)]
        offered = [_as_linkable(g) for g in coming[:GAMES_SUGGESTED] if str(g.pk) not in ticked]
    return [(each, True) for each in linked] + [(each, False) for each in offered]


def _as_linkable(game: GameNight) -> Linkable:
    return Linkable("games", game.pk, str(game), f"Game, {dateformat.format(game.day, 'j F Y')}")
