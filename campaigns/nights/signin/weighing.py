"""Weighing the guesses about a sign-in list's columns against one another."""

from itertools import pairwise

from campaigns.nights.signin import headings
from campaigns.nights.signin.guessing import Guesser, guess_with_question, holds_for_half
from campaigns.nights.signin.meanings import (
    ATTENDANCE,
    BONUS,
    CHARACTER,
    DATES,
    EITHER,
    FIRST,
    LAST,
    NAMES,
    PLAYER,
    WHOLE,
)
from campaigns.tables.mapping import UNUSED, Guess
from campaigns.tables.numbers import parse_number
from campaigns.tables.table import Column


def guess_columns(guesser: Guesser) -> list[Guess]:
    if not guesser.table.row_numbers:
        return [Guess(UNUSED) for _ in guesser.table.columns]
    return list(_Weighing(guesser).guesses.values())


class _Weighing:
    def __init__(self, guesser: Guesser) -> None:
        self.guesser, self.table, self.calendar = guesser, guesser.table, guesser.calendar
        self.guesses = {column.index: self.guesser.guess(column) for column in self.table.columns}
        self._join_names()
        self._keep_one_of_each_name()
        self._keep_one_date()
        self._weigh_attendance()
        self._weigh_bonus()

    def _meaning(self, *meanings: str) -> list[Column]:
        return [c for c in self.table.columns if self.guesses[c.index].meaning in meanings]

    def _join_names(self) -> None:
        """Two neighbours that make players' names are first and last, whatever their headings."""
        if self._meaning(FIRST) and self._meaning(LAST):
            return
        for first, last in pairwise(self.table.columns):
            names = [f"{a} {b}" for a, b in zip(first.cells, last.cells, strict=True) if a and b]
            if holds_for_half(self.guesser.directory.is_player, names):
                self.guesses |= {first.index: Guess(FIRST), last.index: Guess(LAST)}
                return

    def _keep_one_of_each_name(self) -> None:
        for column in self._meaning(*NAMES):
            if not column.values:
                self.guesses[column.index] = Guess(UNUSED)
        # Beside a column of one kind, "Name" heads the other.
        for column in self._meaning(EITHER):
            taken = {self.guesses[c.index].meaning for c in self._meaning(CHARACTER, PLAYER)}
            if len(taken) == 1:
                self.guesses[column.index] = Guess(({CHARACTER, PLAYER} - taken).pop())
        for meaning in (CHARACTER, PLAYER, EITHER):
            rivals = self._meaning(meaning)
            known = [column for column in rivals if self.guesser.count_known(column)] or rivals[:1]
            headed = [column for column in known if self.guesser.name_in_heading(column)]
            for column in rivals:
                if column not in known:
                    self.guesses[column.index] = Guess(UNUSED)
                elif len(known) > 1 and headed != [column]:
                    self.guesses[column.index] = guess_with_question(
                        "Another column holds such names too."
                    )

    def _keep_one_date(self) -> None:
        """A form's timestamp gives way to a column that asks for the game."""
        dated = self._meaning(*DATES)
        asked = [c for c in dated if c.words & (headings.GAME | {"date"})] or dated
        picks = {self._rows_of_this_game(column) for column in asked}
        for column in dated:
            if column in asked and len(picks) > 1:
                self.guesses[column.index] = guess_with_question(
                    "Another column gives other dates."
                )
            elif column is not asked[0]:
                self.guesses[column.index] = Guess(UNUSED)

    def _rows_of_this_game(self, column: Column) -> tuple[bool, ...]:
        cells = self.guesser.cells_of_this_game(column, DATES[self.guesses[column.index].meaning])
        return tuple(cell in cells for cell in column.cells)

    def _weigh_attendance(self) -> None:
        columns = self._meaning(ATTENDANCE)
        filled = [column for column in columns if column.values]
        for column in columns:
            is_signature = column.words & headings.SIGNATURE
            if column.values or headings.tells_of_absence(column.words):
                continue
            if self.calendar.days(column.heading) or not (filled or is_signature):
                question = "Nobody is marked in it. If all in the list came, it is not used."
                self.guesses[column.index] = guess_with_question(question, lasting=False)
            else:
                self.guesses[column.index] = Guess(UNUSED)
        register = [c for c in self.table.columns if self.calendar.days(c.heading)]
        if register and all(self.guesses[c.index].meaning == UNUSED for c in register):
            question = f"It is about another game, and no column is about {self.calendar.day}."
            self.guesses[register[-1].index] = guess_with_question(question, lasting=False)

    def _weigh_bonus(self) -> None:
        bonuses = self._meaning(BONUS)
        for column in self._meaning(WHOLE):
            pairs = (pair for b in bonuses for pair in zip(column.cells, b.cells, strict=True))
            if any(award and parse_number(bonus) for award, bonus in pairs):
                question = f"Is the bonus in column {bonuses[0]} already part of it?"
                self.guesses[column.index] = guess_with_question(question)
