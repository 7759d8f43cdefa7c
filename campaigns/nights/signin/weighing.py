"""Weighing the guesses about a sign-in list's columns against one another."""

from itertools import pairwise

from campaigns.nights.signin import headings, meanings
from campaigns.nights.signin.guessing import Guesser, holds_for_half, kind_of_name_in_heading
from campaigns.tables.cells import parse_number
from campaigns.tables.mapping import UNUSED, Guess
from campaigns.tables.table import Column


class Weigher(Guesser):
    """It guesses each column alone, and then corrects the guesses that do not fit together."""

    guesses: dict[Column, Guess]

    def guess_all(self) -> list[Guess]:
        if not self.table.row_numbers:
            return [Guess(UNUSED) for _ in self.table.columns]
        self.guesses = {column: self.guess(column) for column in self.table.columns}
        self._join_names()
        self._keep_one_of_each_name()
        self._keep_one_date()
        self._weigh_attendance()
        self._weigh_bonus()
        return list(self.guesses.values())

    def _guessed_as(self, *wanted: str) -> list[Column]:
        return [column for column, guess in self.guesses.items() if guess.meaning in wanted]

    def _join_names(self) -> None:
        """Two neighbours that make players' names are first and last, whatever their headings."""
        if self._guessed_as(meanings.FIRST) and self._guessed_as(meanings.LAST):
            return
        for first, last in pairwise(self.table.columns):
            names = [f"{a} {b}" for a, b in zip(first.cells, last.cells, strict=True) if a and b]
            if holds_for_half(self.directory.is_player, names):
                self.guesses |= {first: Guess(meanings.FIRST), last: Guess(meanings.LAST)}
                return

    def _keep_one_of_each_name(self) -> None:
        for column in self._guessed_as(*meanings.NAMES):
            if not column.values:
                self.guesses[column] = Guess(UNUSED)
        # Beside a column of one kind, "Name" heads the other.
        kinds = (meanings.CHARACTER, meanings.PLAYER)
        for column in self._guessed_as(meanings.EITHER):
            missing = [kind for kind in kinds if not self._guessed_as(kind)]
            if len(missing) == 1:
                self.guesses[column] = Guess(missing[0])
        for kind in (*kinds, meanings.EITHER):
            rivals = self._guessed_as(kind)
            known = [column for column in rivals if self.count_known_names(column)] or rivals[:1]
            headed = [column for column in known if kind_of_name_in_heading(column)]
            for column in rivals:
                if column not in known:
                    self.guesses[column] = Guess(UNUSED)
                elif len(known) > 1 and headed != [column]:
                    self.guesses[column] = Guess(question="Another column holds such names too.")

    def _keep_one_date(self) -> None:
        """A form's timestamp gives way to a column that asks for the game."""
        dated = self._guessed_as(*meanings.DATES)
        asked = [c for c in dated if c.heading_words & (headings.GAME | {"date"})] or dated
        picks = {self._rows_of_this_game(column) for column in asked}
        for column in dated:
            if column in asked and len(picks) > 1:
                self.guesses[column] = Guess(question="Another column gives other dates.")
            elif column is not asked[0]:
                self.guesses[column] = Guess(UNUSED)

    def _rows_of_this_game(self, column: Column) -> tuple[bool, ...]:
        order = meanings.DATES[self.guesses[column].meaning]
        cells = self.calendar.cells_of_this_game(column.values, order)
        return tuple(cell in cells for cell in column.cells)

    def _weigh_attendance(self) -> None:
        columns = self._guessed_as(meanings.ATTENDANCE)
        filled = [column for column in columns if column.values]
        for column in columns:
            is_signature = column.heading_words & headings.SIGNATURE
            if column.values or headings.tells_of_absence(column.heading_words):
                continue
            if self.calendar.days_meant(column.heading) or not (filled or is_signature):
                question = "Nobody is marked in it. If all in the list came, it is not used."
                self.guesses[column] = Guess(question=question, lasting=False)
            else:
                self.guesses[column] = Guess(UNUSED)
        register = [c for c in self.table.columns if self.calendar.days_meant(c.heading)]
        if register and all(self.guesses[column].meaning == UNUSED for column in register):
            question = f"It is about another game, and no column is about {self.calendar.day}."
            self.guesses[register[-1]] = Guess(question=question, lasting=False)

    def _weigh_bonus(self) -> None:
        bonuses = self._guessed_as(meanings.BONUS)
        for column in self._guessed_as(meanings.WHOLE):
            pairs = (pair for b in bonuses for pair in zip(column.cells, b.cells, strict=True))
            if any(award and parse_number(bonus) for award, bonus in pairs):
                question = f"Is the bonus in column {bonuses[0]} already part of it?"
                self.guesses[column] = Guess(question=question)
