"""From the lines of a sign-in list to XP for each character, or what must be settled first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from campaigns.nights.signin.directory import Directory, Unsure
from campaigns.nights.signin.lines import Line
from campaigns.tables.numbers import whole_number
from characters.limits import LARGEST_AWARD
from characters.models import Character

# Rows to settle at once. More means the wrong file, or the wrong campaign.
MOST_DOUBTS = 100


class Answer(NamedTuple):
    """What staff say that a line means. With no character, it is skipped."""

    character: Character | None
    # The whole award, or "" for what the line says.
    xp: str


@dataclass(slots=True)
class Reading:
    line: Line
    character: Character | None = None
    xp: int | None = None
    doubts: list[str] = field(default_factory=list)
    guesses: Sequence[Character] = ()


@dataclass(frozen=True, slots=True)
class Tally:
    readings: list[Reading]
    # Whether there were too many doubts to go on reading.
    gave_up: bool = False

    @property
    def doubtful(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.doubts]

    @property
    def amounts(self) -> dict[UUID, int]:
        return {r.character.pk: r.xp for r in self.readings if r.character and r.xp is not None}


def tally_lines(
    lines: Sequence[Line], directory: Directory, *, usual: int, answers: Mapping[int, Answer]
) -> Tally:
    readings: list[Reading] = []
    doubts = 0
    for line in lines:
        reading = _read_line(line, directory, usual, answers.get(line.row))
        doubts += bool(reading.doubts)
        if doubts > MOST_DOUBTS:
            return Tally(readings, gave_up=True)
        readings.append(reading)
    for reading, other in _conflicting_readings(readings):
        assert reading.character
        reading.doubts.append(
            f"{reading.character.name} has {reading.xp} XP here, "
            f"but {other.xp} in row {other.line.row}."
        )
    found = Tally(readings)
    return Tally(readings, gave_up=len(found.doubtful) > MOST_DOUBTS)


def _read_line(line: Line, directory: Directory, usual: int, answer: Answer | None) -> Reading:
    reading = Reading(line)
    if answer and answer.character is None:
        return reading
    try:
        reading.character = (
            answer.character if answer else directory.find(line.character, line.player)
        )
    except Unsure as unsure:
        reading.doubts.append(unsure.why)
        reading.guesses = list(dict.fromkeys(unsure.guesses))
    if line.doubt and not answer:
        reading.doubts.append(line.doubt)
        reading.guesses = [reading.character] if reading.character else reading.guesses
        reading.character = None
    parts = [answer.xp] if answer and answer.xp else [line.award or str(usual), *line.bonuses]
    amounts = [_parse_amount(part) for part in parts]
    total = sum(filter(None, amounts))
    if None in amounts or total > LARGEST_AWARD:
        written = parts[amounts.index(None)] if None in amounts else " + ".join(parts)
        reading.doubts.append(f"“{written}” is not a whole number from 0 to {LARGEST_AWARD:,}.")
    else:
        reading.xp = total
    return reading


def _parse_amount(text: str) -> int | None:
    found = whole_number(text.casefold().removesuffix("xp"))
    return found if found is not None and found >= 0 else None


def _conflicting_readings(readings: Sequence[Reading]) -> Iterator[tuple[Reading, Reading]]:
    """Each line whose character has other XP on another line, with the first such line."""
    counted = [r for r in readings if r.character and r.xp is not None]
    firsts: dict[Character | None, dict[int | None, Reading]] = defaultdict(dict)
    for reading in counted:
        firsts[reading.character].setdefault(reading.xp, reading)
    for reading in counted:
        others = (other for other in firsts[reading.character].values() if other.xp != reading.xp)
        if other := next(others, None):
            yield reading, other
