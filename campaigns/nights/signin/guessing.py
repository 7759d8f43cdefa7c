"""What each column of a sign-in list means, by its heading and its cells.

A column that may bear on who came, or on what they get, is asked about and never passed over.
"""

import re
from collections.abc import Callable, Sequence

from campaigns.nights.signin import headings, marks
from campaigns.nights.signin.days import Calendar
from campaigns.nights.signin.directory import Directory
from campaigns.nights.signin.meanings import (
    ATTENDANCE,
    BASE,
    BONUS,
    CHARACTER,
    DATES,
    EITHER,
    FIRST,
    LAST,
    PLAYER,
    WHOLE,
)
from campaigns.tables.dates import Order, is_clock, order_shown
from campaigns.tables.mapping import UNUSED, Guess
from campaigns.tables.numbers import parse_number
from campaigns.tables.table import Column, Table, shortened
from characters.limits import LARGEST_AWARD

# How many different cells of a column are enough to tell its kind.
ENOUGH = 200
MENTIONS_AN_AWARD = re.compile(r"\d ?xp\b|\bbonus\b|(^|\s)\+\d\d?\b(?![ -]?\d)", re.IGNORECASE)


def holds_for_half(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    some = cells[:ENOUGH]
    return bool(some) and 2 * sum(bool(test(cell)) for cell in some) >= len(some)


def _is_number(cell: str) -> bool:
    return parse_number(cell) is not None


def guess_with_question(question: str, *, lasting: bool = True) -> Guess:
    return Guess("", question, lasting)


class Guesser:
    def __init__(self, table: Table, directory: Directory, calendar: Calendar) -> None:
        self.table, self.directory, self.calendar = table, directory, calendar

    def guess(self, column: Column) -> Guess:
        steps = (self._one_game, self._names, self._xp, self._aside, self._dates, self._attendance)
        return next(filter(None, (step(column) for step in steps)), None) or self._unknown(column)

    def _one_game(self, column: Column) -> Guess | None:
        """A register has a column for each game, headed by its date or its title."""
        if not self.calendar.days(column.heading):
            return None
        order = order_shown(each.heading for each in self.table.columns)
        days = self.calendar.days(column.heading, order)
        if self.calendar.day not in days:
            return Guess(UNUSED, lasting=False)
        if len(days & self.calendar.game_days) > 1:
            return guess_with_question(
                "Its heading could be this game's date, or another's.", lasting=False
            )
        if any(_is_number(cell) and not marks.is_mark(cell) for cell in column.values):
            return guess_with_question(
                "It is this game's column. What are its numbers?", lasting=False
            )
        return Guess(ATTENDANCE, lasting=False)

    def _names(self, column: Column) -> Guess | None:
        words, known = column.words, self.directory
        if "by" in words and "played" not in words:
            return Guess(UNUSED) if self.count_known(column) else None
        headed = self.name_in_heading(column)
        if headed in (FIRST, LAST):
            return Guess(headed)
        if not (
            holds_for_half(known.knows, column.values) or (headed and self.count_known(column))
        ):
            return (
                Guess(headed)
                if headed and not holds_for_half(marks.is_mark, column.values)
                else None
            )
        fits = {
            CHARACTER: sum(map(known.is_character, column.values)),
            PLAYER: sum(map(known.is_player, column.values)),
        }
        if fits.get(headed):
            return Guess(headed)
        return Guess(
            next((kind for kind in fits if fits[kind] == self.count_known(column)), EITHER)
        )

    def name_in_heading(self, column: Column) -> str:
        words = column.words
        if words & (headings.ASIDE | headings.REMARKS | headings.XP | headings.STATUS):
            return ""
        rest = words - headings.NAME - headings.BESIDE_NAME - headings.PLAYER
        for meaning, kind in ((FIRST, headings.FIRST_NAME), (LAST, headings.LAST_NAME)):
            if rest and rest <= kind:
                return meaning
        if holds_for_half(_is_number, column.values):
            return ""
        if words & headings.CHARACTER:
            return CHARACTER
        if words & headings.PLAYER and not words & headings.PRESENT:
            return PLAYER
        return EITHER if words & headings.NAME and not rest else ""

    def count_known(self, column: Column) -> int:
        return sum(map(self.directory.knows, column.values))

    def _xp(self, column: Column) -> Guess | None:
        words = column.words
        if words & headings.REMARKS or not words & (headings.XP | headings.BONUS):
            return None
        is_roster = any("unspent" in each.words for each in self.table.columns)
        if words & headings.RUNNING_TOTAL or (is_roster and "earned" in words):
            return Guess(UNUSED)
        rest = words - headings.XP - headings.BESIDE_XP
        if not rest:
            return Guess(WHOLE)
        if rest <= headings.BASE:
            return Guess(BASE)
        if rest <= headings.BONUS and words != {"extra"}:
            return Guess(BONUS)
        if not column.values:
            return Guess(UNUSED)
        return guess_with_question("Is this what they get for this game, a bonus, or neither?")

    def _aside(self, column: Column) -> Guess | None:
        is_about_coming = column.words & (headings.PRESENT | headings.STATUS)
        if "games" in column.words or (column.words & headings.ASIDE and not is_about_coming):
            return None if any(map(marks.says_absent, column.values)) else Guess(UNUSED)
        return None

    def _dates(self, column: Column) -> Guess | None:
        calendar = self.calendar
        if not holds_for_half(calendar.days, column.values):
            is_dated = column.words & (headings.DATE | headings.GAME)
            is_plain = column.words <= headings.DATE | headings.GAME | headings.COUNTER | {"name"}
            if (
                is_dated
                and is_plain
                and column.values
                and not holds_for_half(is_clock, column.values)
            ):
                if len(column.values) > 1 or column.words & headings.DATE:
                    return guess_with_question(
                        "It may tell games apart, but holds no dates.", lasting=False
                    )
                return Guess(UNUSED)
            return None
        if not headings.is_of_game_dates(column.words):
            return guess_with_question("Does it say which game each row is for?")
        order = order_shown(column.values)
        cells = {each: self.cells_of_this_game(column, each) for each in Order}
        possible = [each for each in Order if cells[each]]
        if not possible:
            return Guess("date", lasting=False)
        if cells[Order.DAY_FIRST] == cells[Order.MONTH_FIRST]:
            return Guess("date")
        if not order:
            cell = min(cells[possible[0]] ^ set.intersection(*cells.values()))
            if len(possible) > 1 or calendar.days(cell) <= calendar.game_days:
                return guess_with_question(f"In “{cell}”, which comes first: the day or the month?")
        return Guess(next(name for name, each in DATES.items() if each == (order or possible[0])))

    def cells_of_this_game(self, column: Column, order: Order | None) -> set[str]:
        days = self.calendar.days
        return {cell for cell in column.values if self.calendar.day in days(cell, order)}

    def _attendance(self, column: Column) -> Guess | None:
        words = column.words
        if not (words & (headings.PRESENT | headings.STATUS) or headings.tells_of_absence(words)):
            return None
        # "Checked in" is plain, but "In costume" and "Payment status" are not.
        rest = words - headings.PRESENT - headings.STATUS - headings.ABSENT
        return Guess(ATTENDANCE) if rest <= headings.BESIDE_PRESENT else None

    def _unknown(self, column: Column) -> Guess:
        values, is_remark = column.values, column.words & headings.REMARKS
        if holds_for_half(_is_number, values):
            numbers = [found for found in map(parse_number, values) if found is not None]
            counts_rows = numbers == list(range(1, len(numbers) + 1)) and column.index == 0
            is_counter = column.words and column.words <= headings.COUNTER
            if is_counter or min(numbers) > LARGEST_AWARD or (counts_rows and not column.words):
                return Guess(UNUSED)
            return guess_with_question("It holds numbers. Are they an award, a bonus, or neither?")
        if cell := next(filter(MENTIONS_AN_AWARD.search, values), None):
            return guess_with_question(
                f"Does “{shortened(cell)}” bear on the award?", lasting=False
            )
        has_marks = not is_remark and holds_for_half(marks.is_mark, values)
        is_about_coming = column.words & (headings.PRESENT | headings.STATUS) - {"in"}
        if any(map(marks.hints_at_absence, values)) or (
            (has_marks or (is_about_coming and values)) and not all(map(marks.is_yes, column.cells))
        ):
            return guess_with_question("Does it say who came?")
        if self.count_known(column) and not is_remark:
            return guess_with_question("It holds some names from this campaign. Are they who came?")
        return Guess(UNUSED)
