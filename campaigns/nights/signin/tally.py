"""From a mapped sign-in list to XP for each character, or to what must be settled first.

The page and the command both ask `tally_list`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.awards.giving import usual_award
from campaigns.nights.signin import meanings
from campaigns.nights.signin.directory import Directory, Unsure
from campaigns.nights.signin.lines import Line, sort_rows
from campaigns.nights.signin.purpose import SignInList
from campaigns.tables.cells import parse_whole_number
from campaigns.tables.mapping import Mapping
from characters.limits import DETAIL, LARGEST_AWARD
from characters.models import Character
from rulesapp.text.names import tidy_line

# More rows in doubt than this mean the wrong file, or the wrong campaign.
MOST_DOUBTS = 100
SKIP = "skip"


@dataclass(slots=True)
class Reading:
    """Who a line is taken to mean, and for how much XP."""

    line: Line
    # Staff may have chosen a character's id or SKIP for it on the page, and typed a whole award.
    chosen: str
    typed_xp: str
    character: Character | None = None
    xp: int | None = None
    doubts: list[str] = field(default_factory=list)
    # These label the characters that it might mean, by id and with the likeliest first.
    guesses: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Tally:
    # These say what was left out, and why.
    remarks: list[str]
    # This says what stops the whole list from being used.
    fault: str = ""
    readings: Sequence[Reading] = ()

    @property
    def doubtful(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.doubts]

    @property
    def questions(self) -> list[Reading]:
        """A settled row stays on the page, so that its answer can be changed."""
        return [reading for reading in self.readings if reading.doubts or reading.chosen]

    @property
    def is_settled(self) -> bool:
        return bool(self.readings) and not self.doubtful

    @property
    def amounts(self) -> dict[UUID, int]:
        return {r.character.pk: r.xp for r in self.readings if r.character and r.xp is not None}


def tally_list(purpose: SignInList, mapping: Mapping) -> Tally:
    if mapping.problems:
        return Tally(mapping.remarks)
    if not mapping.table.row_numbers:
        return Tally(mapping.remarks, "There are no names under the headings.")
    if not mapping.columns_meaning(*meanings.NAMES):
        fault = "No column holds the names of this campaign's characters or players."
        return Tally(mapping.remarks, fault)
    rows = sort_rows(mapping, purpose)
    remarks = mapping.remarks + rows.remarks
    if rows.other_days and not rows.lines and not rows.absent:
        fault = (
            f"No row is dated {purpose.calendar.day}, this game's day. "
            "If the rows are for this game all the same, don't use the column of dates."
        )
        return Tally(remarks, fault)
    if not rows.lines:
        return Tally(remarks, "Nobody came.")
    tally = Tally(remarks, readings=_read_lines(rows.lines, purpose, mapping.answers))
    if len(tally.doubtful) > MOST_DOUBTS:
        fault = f"Over {MOST_DOUBTS} rows need settling. Is this the right file and campaign?"
        return Tally(remarks, fault)
    return tally


def _read_lines(lines: list[Line], purpose: SignInList, answers: dict[str, str]) -> list[Reading]:
    usual = usual_award(purpose.campaign)
    readings, in_doubt = [], 0
    for line in lines:
        typed_xp = tidy_line(answers.get(f"xp-{line.row}", ""))[:DETAIL]
        reading = Reading(line, answers.get(f"who-{line.row}", ""), typed_xp)
        readings.append(reading)
        if reading.chosen == SKIP:
            continue
        parts = [line.award or str(usual), *line.bonuses]
        reading.character = purpose.directory.in_play.get(reading.chosen)
        if not reading.character:
            _find_character(reading, purpose.directory)
        elif typed_xp:
            parts = [typed_xp]
        _add_up_xp(reading, parts)
        in_doubt += bool(reading.doubts)
        # Looking for the nearest name is slow, and by now the list will be refused anyway.
        if in_doubt > MOST_DOUBTS:
            break
    _doubt_conflicting_xp(readings)
    return readings


def _find_character(reading: Reading, directory: Directory) -> None:
    line = reading.line
    try:
        found = directory.find_character(line.character, line.player)
    except Unsure as unsure:
        reading.doubts.append(unsure.why)
        reading.guesses = directory.labels_by_id(unsure.guesses)
    else:
        if line.doubt:
            reading.guesses = directory.labels_by_id([found])
        else:
            reading.character = found
    if line.doubt:
        reading.doubts.append(line.doubt)


def _add_up_xp(reading: Reading, parts: list[str]) -> None:
    amounts = [_parse_amount(part) for part in parts]
    total = sum(filter(None, amounts))
    if None in amounts or total > LARGEST_AWARD:
        written = parts[amounts.index(None)] if None in amounts else " + ".join(parts)
        reading.doubts.append(f"“{written}” is not a whole number from 0 to {LARGEST_AWARD:,}.")
    else:
        reading.xp = total


def _parse_amount(text: str) -> int | None:
    found = parse_whole_number(text.casefold().removesuffix("xp"))
    return found if found is not None and found >= 0 else None


def _doubt_conflicting_xp(readings: list[Reading]) -> None:
    """A character may be listed twice, but only with the same XP."""
    counted = [(r.character, r) for r in readings if r.character and r.xp is not None]
    first_rows: dict[Character, dict[int | None, int]] = defaultdict(dict)
    for character, reading in counted:
        first_rows[character].setdefault(reading.xp, reading.line.row)
    for character, reading in counted:
        for xp, row in first_rows[character].items():
            if xp != reading.xp:
                doubt = f"{character.name} has {reading.xp} XP here, but {xp} in row {row}."
                reading.doubts.append(doubt)
                break
