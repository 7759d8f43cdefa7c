"""What the roster sorts, filters and shows. Each kind of fact is read only if it is asked for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet

from campaigns.models import Member
from campaigns.review.queue import desk_queue
from campaigns.roster.query import Match
from campaigns.roster.traits import Rating, with_secrets
from campaigns.summaries import reading
from characters.models.play import KitRow, KitStatus

# This stands beside the desk's kinds, for secrets that staff have yet to choose or to settle.
SECRETS = "secrets"


class Figures(NamedTuple):
    """These are named as a summary's values are."""

    xp_unspent: int = 0
    xp_earned: int = 0
    is_near_the_cap: bool = False
    starting_wealth: int = 0


@dataclass(frozen=True)
class Facts:
    """They are as the member may know them, so staff get no secret of their own character.

    A character that leaves while they are read has none.
    """

    member: Member
    trait_keys: Collection[str]
    # This is how each character answers "who has ...?", if that was asked.
    matches: Mapping[UUID, list[Match]]
    # These are the few characters that matter. None stands for the whole cast.
    among: Collection[UUID] | None

    def figures(self, pk: UUID) -> Figures:
        return Figures(*self._figures.get(pk, ()))

    def ratings(self, pk: UUID, key: str) -> list[Rating]:
        return with_secrets(rating for rating in self._ratings.get(pk, ()) if rating.key == key)

    def balance(self, pk: UUID) -> int:
        opening, change = self._purses.get(pk, (0, 0))
        return (self.figures(pk).starting_wealth if opening is None else opening) + change

    @cached_property
    def waits_for(self) -> dict[UUID, dict[str, str]]:
        """List the words for what waits by kind, for each character on which anything does."""
        queue = desk_queue(self.member).items()
        found = {pk: {kind.key: kind.tag for kind in waiting.kinds} for pk, waiting in queue}
        for pk, words in reading.secrets_to_settle(self.member, self.among).items():
            found.setdefault(pk, {})[SECRETS] = words
        return found

    @cached_property
    def kit(self) -> dict[UUID, list[str]]:
        found: dict[UUID, list[str]] = {}
        for row in self._kit_rows:
            found.setdefault(row.character_id, []).append(str(row))
        return found

    @cached_property
    def kit_sizes(self) -> dict[UUID, int]:
        return dict(self._kit_rows.order_by().values_list("character").annotate(Count("pk")))

    @property
    def _kit_rows(self) -> QuerySet[KitRow]:
        characters = reading.characters_among(self.member.campaign, self.among)
        return KitRow.objects.filter(character__in=characters, status=KitStatus.APPROVED)

    @cached_property
    def _figures(self) -> dict[UUID, list[Any]]:
        return reading.summary_rows(self.member.campaign, Figures._fields, self.among)

    @cached_property
    def _ratings(self) -> dict[UUID, list[Rating]]:
        return reading.ratings_by_character(self.member, self.trait_keys, self.among)

    @cached_property
    def _purses(self) -> dict[UUID, tuple[int | None, int]]:
        characters = reading.characters_among(self.member.campaign, self.among)
        rows = characters.values_list("pk", "purse_opening", "purse_change")
        return {pk: (opening, change) for pk, opening, change in rows}
