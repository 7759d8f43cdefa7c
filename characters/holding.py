"""Makes or deletes many characters at one moment, without holding the lock for all their rows.

A held character has no owner, and a ruleset that is no campaign's, so no page can reach it. Its
rows are written or deleted a few at a time. One quick update moves it in or out.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TypeVar

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from characters.jobs.progress import report_progress
from characters.models import Character, EntryRow
from characters.models.play import MarkRow
from rulesapp.engine.problems import Refused
from rulesapp.models import Ruleset

T = TypeVar("T")

ROWS_IN_A_TURN = 500
CHARACTERS_IN_A_TURN = 50
# A writer that waits for SQLite tries again at least this often, and needs to find it free.
SECONDS_BETWEEN_TURNS = 0.05
NAME = "Held since "
LEFT_BEHIND_AFTER = timedelta(hours=1)


def in_turns(items: Sequence[T], size: int, doing: str = "") -> Iterator[Sequence[T]]:
    """Yield a few at a time, with a pause in which other writers get the lock."""
    for done in range(0, len(items), size):
        if done:
            time.sleep(SECONDS_BETWEEN_TURNS)
            if doing:
                report_progress(done, len(items), doing)
        yield items[done : done + size]


class Holding:
    def __init__(self) -> None:
        self._rulesets: dict[str, Ruleset] = {}
        self._new: list[Character] = []
        # A ruleset that comes with a new character holds it, under a name like the others.
        self._brought: list[Ruleset] = []

    def add_new(self, characters: Sequence[Character], entries: Sequence[EntryRow]) -> None:
        """Store them as held. The objects keep the rulesets that `release_new` will give them."""
        for some in in_turns(characters, CHARACTERS_IN_A_TURN):
            # The objects themselves are stored, or saving one later would insert it again.
            rulesets = [character.ruleset for character in some]
            for character in some:
                character.ruleset = self._holder_in_place_of(character.ruleset)
            Character.objects.bulk_create(some)
            for character, ruleset in zip(some, rulesets, strict=True):
                character.ruleset = ruleset
        self._new += characters
        for rows in in_turns(entries, ROWS_IN_A_TURN, "Storing the entries"):
            EntryRow.objects.bulk_create(rows)

    def release_new(self, *, owner: User | None = None) -> None:
        """Call it in the transaction that makes them appear."""
        Ruleset.objects.filter(pk__in=[each.pk for each in self._brought]).update(name="")
        by_ruleset = defaultdict(list)
        for character in self._new:
            character.owner = owner
            by_ruleset[character.ruleset.pk].append(character.pk)
        for ruleset, ids in by_ruleset.items():
            if Character.objects.filter(pk__in=ids).update(ruleset=ruleset, owner=owner) < len(ids):
                raise Refused("left-behind", "That took too long, so nothing is saved. Try again.")

    def take_away(self, characters: QuerySet[Character], *, game: str) -> None:
        """Call it in the transaction that makes them vanish."""
        characters.update(ruleset=self._ruleset_for(game), owner=None)

    def delete_what_is_held(self) -> None:
        ids = [each.pk for each in (*self._rulesets.values(), *self._brought)]
        _delete_with_characters(_holding_rulesets().filter(pk__in=ids))

    def _holder_in_place_of(self, ruleset: Ruleset) -> Ruleset:
        if ruleset.pk is not None:
            return self._ruleset_for(ruleset.game)
        ruleset.name = _name(timezone.now())
        ruleset.save()
        self._brought.append(ruleset)
        return ruleset

    def _ruleset_for(self, game: str) -> Ruleset:
        if game not in self._rulesets:
            self._rulesets[game] = Ruleset.objects.create(game=game, name=_name(timezone.now()))
        return self._rulesets[game]


@contextmanager
def holding_characters() -> Iterator[Holding]:
    """Use it outside any transaction. Whatever is still held at the end is deleted."""
    holding = Holding()
    try:
        yield holding
    finally:
        holding.delete_what_is_held()


def delete_left_behind() -> None:
    """Delete what was held by a process that was killed, or when a backup was made."""
    cutoff = _name(timezone.now() - LEFT_BEHIND_AFTER)
    _delete_with_characters(_holding_rulesets().filter(name__lt=cutoff))


def _holding_rulesets() -> QuerySet[Ruleset]:
    return Ruleset.objects.filter(reviewed=False, standard=False, name__startswith=NAME)


def _name(moment: datetime) -> str:
    return f"{NAME}{moment:%Y%m%d%H%M%S}"


def _delete_with_characters(rulesets: QuerySet[Ruleset]) -> None:
    if not rulesets.exists():
        return
    held = Character.objects.filter(ruleset__in=rulesets, owner=None)
    for model in (EntryRow, MarkRow):
        rows = model.objects.filter(character__in=held)
        # The last go first, since a reversal must not outlast what it reverses.
        ids = list(rows.order_by("-position").values_list("pk", flat=True))
        for some in in_turns(ids, ROWS_IN_A_TURN):
            model.objects.filter(pk__in=some).only("pk").delete()
    for some in in_turns(list(held.values_list("pk", flat=True)), CHARACTERS_IN_A_TURN):
        held.filter(pk__in=some).delete()
    rulesets.filter(characters=None).delete()
