"""What each column of a sign-in list means, by its heading and its cells.

A column that may bear on who came, or on what they get, is asked about and never passed over.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

from campaigns.games.signin import headings, marks
from campaigns.games.signin.days import Calendar
from campaigns.games.signin.directory import Directory
from campaigns.tables.dates import Order, is_clock, order_shown
from campaigns.tables.mapping import UNUSED, Guess
from campaigns.tables.numbers import number
from campaigns.tables.table import Column, Table
from characters.limits import LARGEST_AWARD

CHARACTER, PLAYER, EITHER, FIRST, LAST = "character", "player", "either", "first", "last"
NAMES = (CHARACTER, PLAYER, EITHER, FIRST, LAST)
ATTENDANCE = "attendance"
WHOLE, BASE, BONUS = "whole", "base", "bonus"
DATES = {"date": None, "day-first": Order.DAY_FIRST, "month-first": Order.MONTH_FIRST}
# How many different cells of a column are enough to tell its kind.
ENOUGH = 200


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    some = cells[:ENOUGH]
    return bool(some) and 2 * sum(bool(test(cell)) for cell in some) >= len(some)


def _is_number(cell: str) -> bool:
    return number(cell) is not None


def _ask(question: str, *, lasting: bool = True) -> Guess:
    return Guess("", question, lasting)


class Guesser:
    def __init__(self, table: Table, directory: Directory, calendar: Calendar) -> None:
        self.table, self.directory, self.calendar = table, directory, calendar
        self.guesses = {column.index: self._guess(column) for column in table.columns}
        self._join_names()
        self._keep_one_of_each_name()
        self._keep_one_date()
        self._weigh_attendance()
        self._weigh_bonus()

    def _meaning(self, *meanings: str) -> list[Column]:
        return [c for c in self.table.columns if self.guesses[c.index].meaning in meanings]

    # Each column by itself

    def _guess(self, column: Column) -> Guess:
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
            return _ask("Its heading could be this game's date, or another's.", lasting=False)
        if any(_is_number(cell) and not marks.is_mark(cell) for cell in column.values):
            return _ask("It is this game's column. What are its numbers?", lasting=False)
        return Guess(ATTENDANCE, lasting=False)

    def _names(self, column: Column) -> Guess | None:
        words, known = column.words, self.directory
        if "by" in words and "played" not in words:
            return Guess(UNUSED) if self._known(column) else None
        headed = self._name_in_heading(column)
        if headed in (FIRST, LAST):
            return Guess(headed)
        if not (_mostly(known.knows, column.values) or (headed and self._known(column))):
            return Guess(headed) if headed and not _mostly(marks.is_mark, column.values) else None
        fits = {
            CHARACTER: sum(map(known.is_character, column.values)),
            PLAYER: sum(map(known.is_player, column.values)),
        }
        if fits.get(headed):
            return Guess(headed)
        return Guess(next((kind for kind in fits if fits[kind] == self._known(column)), EITHER))

    def _name_in_heading(self, column: Column) -> str:
        words = column.words
        if words & (headings.ASIDE | headings.REMARKS | headings.XP | headings.STATUS):
            return ""
        rest = words - headings.NAME - headings.BESIDE_NAME - headings.PLAYER
        for meaning, kind in ((FIRST, headings.FIRST_NAME), (LAST, headings.LAST_NAME)):
            if rest and rest <= kind:
                return meaning
        if _mostly(_is_number, column.values):
            return ""
        if words & headings.CHARACTER:
            return CHARACTER
        if words & headings.PLAYER and not words & headings.PRESENT:
            return PLAYER
        return EITHER if words & headings.NAME and not rest else ""

    def _known(self, column: Column) -> int:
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
        return _ask("Is this what they get for this game, a bonus, or neither?")

    def _aside(self, column: Column) -> Guess | None:
        is_about_coming = column.words & (headings.PRESENT | headings.STATUS)
        if "games" in column.words or (column.words & headings.ASIDE and not is_about_coming):
            return None if any(map(marks.hints_at_absence, column.values)) else Guess(UNUSED)
        return None

    def _dates(self, column: Column) -> Guess | None:
        calendar = self.calendar
        if not _mostly(calendar.days, column.values):
            is_dated = column.words & (headings.DATE | headings.GAME)
            is_plain = column.words <= headings.DATE | headings.GAME | headings.COUNTER | {"name"}
            if is_dated and is_plain and column.values and not _mostly(is_clock, column.values):
                if len(column.values) > 1 or column.words & headings.DATE:
                    return _ask("It may tell games apart, but holds no dates.", lasting=False)
                return Guess(UNUSED)
            return None
        order = order_shown(column.values)
        cells = {each: self._of_this_game(column, each) for each in Order}
        possible = [each for each in Order if cells[each]]
        if not possible:
            if column.words & (headings.DATE | headings.GAME | headings.PRESENT):
                return Guess("date", lasting=False)
            return _ask("It holds dates, and none is this game's.", lasting=False)
        if cells[Order.DAY_FIRST] == cells[Order.MONTH_FIRST]:
            return Guess("date")
        if not order:
            cell = min(cells[possible[0]] ^ set.intersection(*cells.values()))
            if len(possible) > 1 or calendar.days(cell) <= calendar.game_days:
                return _ask(f"In “{cell}”, which comes first: the day or the month?")
        return Guess(next(name for name, each in DATES.items() if each == (order or possible[0])))

    def _of_this_game(self, column: Column, order: Order | None) -> set[str]:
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
        if not is_remark and _mostly(_is_number, values):
            numbers = [found for found in map(number, values) if found is not None]
            counts_rows = numbers == list(range(1, len(numbers) + 1)) and column.index == 0
            is_counter = column.words and column.words <= headings.COUNTER
            if is_counter or min(numbers) > LARGEST_AWARD or (counts_rows and not column.words):
                return Guess(UNUSED)
            return _ask("It holds numbers. Are they an award, a bonus, or neither?")
        has_marks = not is_remark and _mostly(marks.is_mark, values)
        is_about_coming = column.words & (headings.PRESENT | headings.STATUS) - {"in"}
        if any(map(marks.hints_at_absence, values)) or (
            (has_marks or (is_about_coming and values)) and not all(map(marks.is_yes, column.cells))
        ):
            return _ask("Does it say who came?")
        if self._known(column) and not is_remark:
            return _ask("It holds some names from this campaign. Are they who came?")
        return Guess(UNUSED)

    # The columns together

    def _join_names(self) -> None:
        """Two neighbours that make players' names are first and last, whatever their headings."""
        if self._meaning(FIRST) and self._meaning(LAST):
            return
        for first, last in pairwise(self.table.columns):
            names = [f"{a} {b}" for a, b in zip(first.cells, last.cells, strict=True) if a and b]
            if _mostly(self.directory.is_player, names):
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
            known = [column for column in rivals if self._known(column)] or rivals[:1]
            headed = [column for column in known if self._name_in_heading(column)]
            for column in rivals:
                if column not in known:
                    self.guesses[column.index] = Guess(UNUSED)
                elif len(known) > 1 and headed != [column]:
                    self.guesses[column.index] = _ask("Another column holds such names too.")

    def _keep_one_date(self) -> None:
        """A form's timestamp gives way to a column that asks for the game."""
        dated = self._meaning(*DATES)
        asked = [c for c in dated if c.words & (headings.GAME | {"date"})] or dated
        picks = {self._rows_of_this_game(column) for column in asked}
        for column in dated:
            if column in asked and len(picks) > 1:
                self.guesses[column.index] = _ask("Another column gives other dates.")
            elif column is not asked[0]:
                self.guesses[column.index] = Guess(UNUSED)

    def _rows_of_this_game(self, column: Column) -> tuple[bool, ...]:
        cells = self._of_this_game(column, DATES[self.guesses[column.index].meaning])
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
                self.guesses[column.index] = _ask(question, lasting=False)
            else:
                self.guesses[column.index] = Guess(UNUSED)
        register = [c for c in self.table.columns if self.calendar.days(c.heading)]
        if register and all(self.guesses[c.index].meaning == UNUSED for c in register):
            question = f"It is about another game, and no column is about {self.calendar.day}."
            self.guesses[register[-1].index] = _ask(question, lasting=False)

    def _weigh_bonus(self) -> None:
        bonuses = self._meaning(BONUS)
        for column in self._meaning(WHOLE):
            pairs = (pair for b in bonuses for pair in zip(column.cells, b.cells, strict=True))
            if any(award and number(bonus) for award, bonus in pairs):
                question = f"Is the bonus in column {bonuses[0]} already part of it?"
                self.guesses[column.index] = _ask(question)
