"""What the GM's table shows."""

from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.cast import CastLine, list_cast
from campaigns.in_play import played_ids
from campaigns.models import Member
from campaigns.percentile import unseen
from characters.loading import load_as_staff
from characters.models import Character, EntryRow
from characters.percentile.loading import LoadedCharacter, book_of, own
from characters.percentile.play.log import LoggedCheck, logged_check
from rulesapp.engine.builds import Status
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.terms import Difficulty, Kind, SkillRef
from rulesapp.text.name_search import find_by_name
from rulesapp.text.names import fold_name

RECENT_CHECKS = 15
SEATS_ON_A_PAGE = MOST_UNREVEALED = 24


class Seat(NamedTuple):
    """A character that the GM could roll one skill for."""

    character: Character
    player: str
    is_playing: bool
    chances: dict[Difficulty, int]


class GmTable:
    """Only the characters that the page shows are loaded."""

    def __init__(self, member: Member, *, sought: str, page: str | None) -> None:
        self._member, self._campaign, self.sought = member, member.campaign, sought
        rollable = list_cast(self._campaign, unseen.rollable_characters(member))
        rollable.sort(key=lambda line: fold_name(line.name))
        self.is_long = bool(sought) or len(rollable) > SEATS_ON_A_PAGE
        found = find_by_name(rollable, sought, CastLine.names)
        self.page = Paginator(found, SEATS_ON_A_PAGE).get_page(page)

    @cached_property
    def seats_by_unseen_skill(self) -> list[tuple[Skill, list[Seat]]]:
        playing = played_ids(self._campaign)
        lines = [line for line in self.page if line.id in self._characters]

        def make_seat(line: CastLine, skill: Skill) -> Seat:
            loaded, ref = self._characters[line.id], SkillRef(skill.key)
            chances = {each: prepare_attempt(loaded.sheet, ref, each).chance for each in Difficulty}
            return Seat(loaded.character, line.player, line.id in playing, chances)

        skills = unseen.unseen_skills(book_of(self._campaign.ruleset))
        return [(skill, [make_seat(line, skill) for line in lines]) for skill in skills]

    @cached_property
    def unrevealed(self) -> list[tuple[Character, LoggedCheck]]:
        return self._results_of(self._unrevealed_ids[:MOST_UNREVEALED])

    @property
    def earlier_unrevealed(self) -> int:
        return max(0, len(self._unrevealed_ids) - MOST_UNREVEALED)

    @cached_property
    def recent_checks(self) -> list[tuple[Character, LoggedCheck]]:
        return self._results_of(self._recent_ids)

    @cached_property
    def _unrevealed_ids(self) -> list[tuple[UUID, UUID]]:
        waiting = Q(hidden_in=self._campaign.ruleset_id, status=Status.APPROVED)
        rows = self._check_rows(waiting).exclude(character__owner=self._member.user_id)
        return list(rows.values_list("character", "pk"))

    @cached_property
    def _recent_ids(self) -> list[tuple[UUID, UUID]]:
        is_reversed = Exists(EntryRow.objects.filter(reverses=OuterRef("pk")))
        rows = self._check_rows(Q(hidden_in=None, reverses=None)).filter(~is_reversed)
        return list(rows.values_list("character", "pk")[:RECENT_CHECKS])

    @cached_property
    def _characters(self) -> dict[UUID, LoadedCharacter]:
        checks = [*self._unrevealed_ids[:MOST_UNREVEALED], *self._recent_ids]
        ids = {line.id for line in self.page} | {character for character, _ in checks}
        found = load_as_staff(self._campaign.characters.filter(pk__in=ids), self._member.user)
        return {each.character.pk: own(each) for each in found}

    def _check_rows(self, which: Q) -> QuerySet[EntryRow]:
        rows = EntryRow.objects.filter(which, kind=Kind.CHECK)
        return rows.filter(character__ruleset=self._campaign.ruleset_id).order_by("-made_at")

    def _results_of(self, ids: list[tuple[UUID, UUID]]) -> list[tuple[Character, LoggedCheck]]:
        """The ids give only the order. What the GM may see is what was loaded for them."""
        results = []
        for character, pk in ids:
            if not (loaded := self._characters.get(character)):
                continue
            if entry := loaded.entry(pk) or next((e for e in loaded.hidden if e.id == pk), None):
                results.append((loaded.character, logged_check(loaded.book, entry)))
        return results
