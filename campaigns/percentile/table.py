"""What the GM's table shows."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet

from campaigns.in_play import played_ids
from campaigns.models import Member
from campaigns.percentile import unseen
from campaigns.slips.players import Players
from characters.loading import load_as_staff
from characters.models import Character, EntryRow
from characters.percentile.loading import LoadedCharacter, book_of, own
from characters.percentile.play.log import LoggedCheck, logged_check
from rulesapp.engine.builds import Status
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.terms import Difficulty, Kind, SkillRef

RECENT_CHECKS = 15


class Seat(NamedTuple):
    """A character that the GM could roll one skill for."""

    character: Character
    player: str
    is_playing: bool
    chances: dict[Difficulty, int]


class GmTable:
    def __init__(self, member: Member) -> None:
        self._member, self._campaign = member, member.campaign
        found = load_as_staff(self._campaign.characters.order_by("name"), member.user)
        self._characters = {each.character.pk: own(each) for each in found}

    @cached_property
    def seats_by_unseen_skill(self) -> list[tuple[Skill, list[Seat]]]:
        campaign = self._campaign
        players = Players(campaign)
        playing = played_ids(campaign)
        rollable = set(unseen.rollable_characters(self._member).values_list("pk", flat=True))

        def make_seat(loaded: LoadedCharacter, skill: Skill) -> Seat:
            who, ref = loaded.character, SkillRef(skill.key)
            chances = {each: prepare_attempt(loaded.sheet, ref, each).chance for each in Difficulty}
            return Seat(who, players.label_of(who), who.pk in playing, chances)

        return [
            (
                skill,
                [make_seat(each, skill) for pk, each in self._characters.items() if pk in rollable],
            )
            for skill in unseen.unseen_skills(book_of(campaign.ruleset))
        ]

    @cached_property
    def unrevealed(self) -> list[tuple[Character, LoggedCheck]]:
        waiting = Q(hidden_in=self._campaign.ruleset_id, status=Status.APPROVED)
        return self._results_of(self._check_rows(waiting))

    @cached_property
    def recent_checks(self) -> list[tuple[Character, LoggedCheck]]:
        standing = Q(hidden_in=None, reverses=None)
        reversed_ones = self._check_rows(~Q(reverses=None)).values("reverses")
        return self._results_of(
            self._check_rows(standing).exclude(pk__in=reversed_ones)[:RECENT_CHECKS]
        )

    def _check_rows(self, which: Q) -> QuerySet[EntryRow]:
        rows = EntryRow.objects.filter(which, kind=Kind.CHECK, character__in=self._characters)
        return rows.order_by("-made_at")

    def _results_of(self, rows: QuerySet[EntryRow]) -> list[tuple[Character, LoggedCheck]]:
        """The rows give only the order. What the GM may see is what was loaded for them."""
        results = []
        for character, pk in rows.values_list("character", "pk"):
            loaded = self._characters[character]
            if entry := loaded.entry(pk) or next((e for e in loaded.hidden if e.id == pk), None):
                results.append((loaded.character, logged_check(loaded.book, entry)))
        return results
