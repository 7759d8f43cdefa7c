"""What each column of a sign-in list means, by its heading and its cells.

A column that may bear on who came, or on what they get, is asked about and never passed over.
"""

import re
from collections.abc import Callable, Sequence

from campaigns.nights.signin import headings, marks, meanings
from campaigns.nights.signin.days import GameCalendar
from campaigns.nights.signin.directory import Directory
from campaigns.tables.cells import is_number, parse_number, shortened
from campaigns.tables.dates import Order, is_clock, order_shown
from campaigns.tables.mapping import UNUSED, Guess
from campaigns.tables.table import Column, Table
from characters.limits import LARGEST_AWARD

# This many different cells of a column are enough to tell its kind.
CELLS_SAMPLED = 200
MENTIONS_AN_AWARD = re.compile(r"\d ?xp\b|\bbonus\b|(^|\s)\+\d\d?\b(?![ -]?\d)", re.IGNORECASE)


def holds_for_half(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    sample = cells[:CELLS_SAMPLED]
    return bool(sample) and 2 * sum(bool(test(cell)) for cell in sample) >= len(sample)


def kind_of_name_in_heading(column: Column) -> str:
    """Return one of `meanings.NAMES`, or "" if the heading is not about a name."""
    words = column.heading_words
    if words & (headings.ASIDE | headings.REMARKS | headings.XP | headings.STATUS):
        return ""
    rest = words - headings.NAME - headings.BESIDE_NAME - headings.PLAYER
    if rest and rest <= headings.FIRST_NAME:
        return meanings.FIRST
    if rest and rest <= headings.LAST_NAME:
        return meanings.LAST
    if holds_for_half(is_number, column.values):
        return ""
    if words & headings.CHARACTER:
        return meanings.CHARACTER
    if words & headings.PLAYER and not words & headings.PRESENT:
        return meanings.PLAYER
    return meanings.EITHER if words & headings.NAME and not rest else ""


class Guesser:
    """Each `_as_` method returns None for a column that is not of its kind."""

    def __init__(self, table: Table, directory: Directory, calendar: GameCalendar) -> None:
        self.table, self.directory, self.calendar = table, directory, calendar

    def guess(self, column: Column) -> Guess:
        return (
            self._as_part_of_a_sheet(column)
            or self._as_one_game(column)
            or self._as_names(column)
            or self._as_xp(column)
            or self._as_aside(column)
            or self._as_dates(column)
            or self._as_attendance(column)
            or self._guess_from_cells(column)
        )

    def count_known_names(self, column: Column) -> int:
        return sum(map(self.directory.knows, column.values))

    def _as_part_of_a_sheet(self, column: Column) -> Guess | None:
        """The roster's export has each sheet in the columns from its unspent XP to its notes."""
        at = {each.heading.partition(" ")[0]: each.index for each in self.table.columns}
        if not {"Unspent", "Background", "Notes"} <= at.keys():
            return None
        is_added = column.heading_words & (headings.XP | headings.BONUS | headings.PRESENT)
        return (
            Guess(UNUSED) if at["Unspent"] < column.index <= at["Notes"] and not is_added else None
        )

    def _as_one_game(self, column: Column) -> Guess | None:
        """A register has a column for each game, headed by its date or its title."""
        if not self.calendar.days_meant(column.heading):
            return None
        order = order_shown(each.heading for each in self.table.columns)
        days = self.calendar.days_meant(column.heading, order)
        if self.calendar.day not in days:
            return Guess(UNUSED, lasting=False)
        if len(days & self.calendar.game_days) > 1:
            question = "Its heading could be this game's date, or another's."
            return Guess(question=question, lasting=False)
        if any(is_number(cell) and not marks.is_mark(cell) for cell in column.values):
            return Guess(question="It is this game's column. What are its numbers?", lasting=False)
        return Guess(meanings.ATTENDANCE, lasting=False)

    def _as_names(self, column: Column) -> Guess | None:
        values, known = column.values, self.count_known_names(column)
        if "by" in column.heading_words and "played" not in column.heading_words:
            return Guess(UNUSED) if known else None
        headed = kind_of_name_in_heading(column)
        if headed in (meanings.FIRST, meanings.LAST):
            return Guess(headed)
        if not (holds_for_half(self.directory.knows, values) or (headed and known)):
            return Guess(headed) if headed and not holds_for_half(marks.is_mark, values) else None
        fits = {
            meanings.CHARACTER: sum(map(self.directory.is_character, values)),
            meanings.PLAYER: sum(map(self.directory.is_player, values)),
        }
        if fits.get(headed):
            return Guess(headed)
        return Guess(next((kind for kind in fits if fits[kind] == known), meanings.EITHER))

    def _as_xp(self, column: Column) -> Guess | None:
        words = column.heading_words
        if words & headings.REMARKS or not words & (headings.XP | headings.BONUS):
            return None
        is_roster = any("unspent" in each.heading_words for each in self.table.columns)
        if words & headings.RUNNING_TOTAL or (is_roster and "earned" in words):
            return Guess(UNUSED)
        rest = words - headings.XP - headings.BESIDE_XP
        if not rest:
            return Guess(meanings.WHOLE)
        if rest <= headings.BASE:
            return Guess(meanings.BASE)
        if rest <= headings.BONUS and words != {"extra"}:
            return Guess(meanings.BONUS)
        if not column.values:
            return Guess(UNUSED)
        return Guess(question="Is this what they get for this game, a bonus, or neither?")

    def _as_aside(self, column: Column) -> Guess | None:
        words = column.heading_words
        is_about_coming = words & (headings.PRESENT | headings.STATUS)
        if "games" in words or (words & headings.ASIDE and not is_about_coming):
            return None if any(map(marks.says_absent, column.values)) else Guess(UNUSED)
        return None

    def _as_dates(self, column: Column) -> Guess | None:
        words, values = column.heading_words, column.values
        if holds_for_half(self.calendar.days_meant, values):
            if headings.is_of_game_dates(words):
                return self._guess_date_order(values)
            return Guess(question="Does it say which game each row is for?")
        is_dated = words & (headings.DATE | headings.GAME)
        is_plain = words <= headings.DATE | headings.GAME | headings.COUNTER | {"name"}
        if not (is_dated and is_plain and values) or holds_for_half(is_clock, values):
            return None
        if len(values) > 1 or words & headings.DATE:
            return Guess(question="It may tell games apart, but holds no dates.", lasting=False)
        return Guess(UNUSED)

    def _guess_date_order(self, dates: list[str]) -> Guess:
        """The order matters only where it changes which rows are this game's."""
        day_first = self.calendar.cells_of_this_game(dates, Order.DAY_FIRST)
        month_first = self.calendar.cells_of_this_game(dates, Order.MONTH_FIRST)
        if day_first == month_first:
            return Guess(meanings.DATE, lasting=bool(day_first))
        order = order_shown(dates)
        if not order:
            cell = min(day_first - month_first or month_first - day_first)
            both_are_games = self.calendar.days_meant(cell) <= self.calendar.game_days
            if both_are_games or (day_first and month_first):
                return Guess(question=f"In “{cell}”, which comes first: the day or the month?")
            order = Order.DAY_FIRST if day_first else Order.MONTH_FIRST
        return Guess(meanings.DAY_FIRST if order == Order.DAY_FIRST else meanings.MONTH_FIRST)

    def _as_attendance(self, column: Column) -> Guess | None:
        words = column.heading_words
        if not (words & (headings.PRESENT | headings.STATUS) or headings.tells_of_absence(words)):
            return None
        # "Checked in" is plain, but "In costume" and "Payment status" are not.
        rest = words - headings.PRESENT - headings.STATUS - headings.ABSENT
        return Guess(meanings.ATTENDANCE) if rest <= headings.BESIDE_PRESENT else None

    def _guess_from_cells(self, column: Column) -> Guess:
        words, values = column.heading_words, column.values
        is_remark = words & headings.REMARKS
        if holds_for_half(is_number, values):
            numbers = [found for found in map(parse_number, values) if found is not None]
            counts_rows = numbers == list(range(1, len(numbers) + 1)) and column.index == 0
            is_counter = words <= headings.COUNTER if words else counts_rows
            if is_counter or min(numbers) > LARGEST_AWARD:
                return Guess(UNUSED)
            return Guess(question="It holds numbers. Are they an award, a bonus, or neither?")
        if cell := next(filter(MENTIONS_AN_AWARD.search, values), None):
            return Guess(question=f"Does “{shortened(cell)}” bear on the award?", lasting=False)
        has_marks = not is_remark and holds_for_half(marks.is_mark, values)
        is_about_coming = words & (headings.PRESENT | headings.STATUS) - {"in"}
        if any(map(marks.hints_at_absence, values)) or (
            (has_marks or (is_about_coming and values)) and not all(map(marks.is_yes, column.cells))
        ):
            return Guess(question="Does it say who came?")
        if self.count_known_names(column) and not is_remark:
            return Guess(question="It holds some names from this campaign. Are they who came?")
        return Guess(UNUSED)
