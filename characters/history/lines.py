"""A character's history in plain words: who, when, what, why, the price and the balance."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.utils.timezone import localdate

from characters.comments.threads import ShownComment, thread_about
from characters.correcting import may_correct
from characters.loading import LoadedCharacter
from characters.models import EntryRow, Phase
from rulesapp.engine.builds import Entry, Status
from rulesapp.time_zones import zone_in_force

REQUEST_WORDING = {
    Status.WAITING: "Asked for {}",
    Status.DECLINED: "Declined: {}",
    Status.WITHDRAWN: "Withdrawn: {}",
}


@dataclass(frozen=True, slots=True)
class Authorship:
    name: str
    when: date
    decided_by: str
    # Anyone can type a name into a file, so it must not pass for an account's.
    from_a_file: bool

    @property
    def who(self) -> str:
        return f"{self.name} (says the imported file)" if self.from_a_file else self.name


@dataclass(frozen=True, slots=True)
class HistoryLine:
    entry: Entry
    what: str
    who: str
    when: date
    decided_by: str
    # Both numbers are in the entry's own pool. A request changes nothing until approved.
    change: int
    balance: int
    # This is empty for the game's usual pool.
    pool: str
    was_reversed: bool
    can_undo: bool
    can_reverse: bool
    keeps_roll: bool
    talk: tuple[ShownComment, ...]


def load_authorship(*characters: UUID, of: Iterable[Entry] | None = None) -> dict[UUID, Authorship]:
    rows = EntryRow.objects.filter(character__in=characters, phase=Phase.PLAY, hidden_in=None)
    if of is not None:
        rows = rows.filter(pk__in=[entry.id for entry in of])
    # One download can hold characters of several campaigns, each with its own time zone.
    columns = ("pk", "author__username", "made_by", "made_at", "decided_by__username")
    place = ("character__ruleset__reviewed", "character__ruleset__time_zone")
    made = {}
    for pk, who, named, made_at, decided_by, *where in rows.values_list(*columns, *place):
        day = localdate(made_at, zone_in_force(*where))
        made[pk] = Authorship(named or who or "", day, decided_by or "", bool(named))
    return made


def history_lines(
    loaded: LoadedCharacter, made: dict[UUID, Authorship], only: Container[int] | None = None
) -> list[HistoryLine]:
    """List entries in the order that they took effect. `only` picks some by their index."""
    build, book, reversals = loaded.build, loaded.book, loaded.engine.reversals
    may_undo = not loaded.why_frozen and loaded.is_keeper
    may_reverse = not loaded.why_frozen and (not book.reviewed or may_correct(loaded))
    undoable = reversals.undoable_entry(loaded.sheet) if may_undo else None
    reversible = {e.id for e in reversals.reversible_entries(build)} if may_reverse else set()
    undone = {entry.reverses for entry in build.history}
    balances: Counter[str] = Counter()
    for entry in build.creation:  # A skill that was carried over may have come with xp.
        balances[entry.pool] += entry.credit
    lines = []
    for index, entry in enumerate(build.history):
        assert entry.id is not None
        change = entry.credit if entry.status == Status.APPROVED else 0
        balances[entry.pool] += change
        if only is not None and index not in only:
            continue
        by, keeps_roll = made[entry.id], reversals.keeps_roll(entry)
        lines.append(
            HistoryLine(
                entry=entry,
                what=_describe(loaded, entry),
                who=by.who,
                when=entry.dated or by.when,
                decided_by=by.decided_by if entry.status != Status.WITHDRAWN else "",
                change=change,
                balance=balances[entry.pool],
                pool=loaded.engine.wording.pool_name(book, entry),
                was_reversed=entry.id in undone,
                can_undo=entry is undoable,
                # Only a reversal can free a roll, so Undo does not stand in for it.
                can_reverse=entry.id in reversible and (entry is not undoable or keeps_roll),
                keeps_roll=keeps_roll,
                talk=thread_about(loaded, entry.id),
            )
        )
    return lines


def describe_creation_rolls(loaded: LoadedCharacter) -> list[str]:
    describe = loaded.engine.wording.describe_entry
    return [describe(loaded.book, entry) for entry in loaded.build.creation if entry.dice]


def _describe(loaded: LoadedCharacter, entry: Entry) -> str:
    if pattern := REQUEST_WORDING.get(entry.status):
        return pattern.format(loaded.engine.wording.describe_request(loaded.book, entry))
    return loaded.engine.wording.describe_entry(loaded.book, entry)
