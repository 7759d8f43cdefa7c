"""Campaigns full of characters, no two alike, written in bulk."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.casts.builds import BUILDS, JIDIAN
from campaigns.members import membership
from campaigns.models import Campaign, Dossier, Listing, Member
from characters.models import Character, EntryRow, Phase, State
from characters.saving import entry_columns
from rulesapp.engine.builds import Build, Entry
from rulesapp.rulebooks import rulebook_for

OWN_COLUMNS = ("id", "character_id", "position")
OTHER_FIELDS = [field for field in EntryRow._meta.fields if field.column not in OWN_COLUMNS]
STATES = (State.APPROVED, State.DRAFT, State.APPROVED, State.SUBMITTED, State.APPROVED)


@dataclass(frozen=True)
class Table:
    campaign: Campaign
    staff: User
    characters: list[Character]

    def first(self, state: State) -> Character:
        return next(character for character in self.characters if character.state == state)


def seed(*sizes: int, game: str = JIDIAN) -> list[Table]:
    """A campaign of each size."""
    with transaction.atomic():
        tables = [_campaign(size, game) for size in sizes]
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as it soon would, in mid-measurement
    return tables


def seed_2000() -> list[Table]:
    return seed(*[200] * 10)


def _campaign(size: int, game: str) -> Table:
    name = f"table{Campaign.objects.count()}"
    staff = User.objects.create(username=name)
    campaign = membership.create_campaign(by=staff, name=name, known_as="Staff", game=game)
    book = rulebook_for(campaign.ruleset)
    players = User.objects.bulk_create(User(username=f"{name}-{n}") for n in range(size))
    characters = []
    builds = []
    for number, player in enumerate(players):
        state = STATES[number % len(STATES)]
        build = BUILDS[game](book, Random(player.username), state == State.APPROVED)
        character = Character(
            owner=player,
            ruleset=campaign.ruleset,
            name=f"Drifter {player.username}",
            concept="Between ships, and short of money",
            background=f"Came to the station on freighter {number}, and stayed. " * 10,
            state=state,
            created_under=build.created_under,
            last_position=len(build.creation + build.history),
            waiting_since=timezone.now() if state == State.SUBMITTED else None,
        )
        characters.append(character)
        builds.append(build)
    Character.objects.bulk_create(characters)
    insert_entries(zip(characters, builds, strict=True))
    Member.objects.bulk_create(
        Member(campaign=campaign, user=player, name=player.username, active_character=character)
        for player, character in zip(players, characters, strict=True)
    )
    Dossier.objects.bulk_create(
        Dossier(campaign=campaign, character=each, listing=Listing.PLAYER) for each in characters
    )
    return Table(campaign, staff, characters)


def insert_entries(builds: Iterable[tuple[Character, Build]]) -> None:
    """`bulk_create` would convert each value of each row anew, and take most of the time."""
    uuid = EntryRow._meta.pk.get_db_prep_value
    rows = [
        (
            uuid(uuid4(), connection),
            uuid(character.pk, connection),
            position,
            *_values(entry, Phase.CREATION if position <= len(build.creation) else Phase.PLAY),
        )
        for character, build in builds
        for position, entry in enumerate(build.creation + build.history, 1)
    ]
    columns = [*OWN_COLUMNS, *(field.column for field in OTHER_FIELDS)]
    names, blanks = ", ".join(f'"{name}"' for name in columns), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        sql = f"INSERT INTO {EntryRow._meta.db_table} ({names}) VALUES ({blanks})"
        cursor.executemany(sql, rows)


@cache
def _values(entry: Entry, phase: Phase) -> list[Any]:
    row = EntryRow(phase=phase, **entry_columns(entry))
    return [f.get_db_prep_save(getattr(row, f.attname), connection) for f in OTHER_FIELDS]
