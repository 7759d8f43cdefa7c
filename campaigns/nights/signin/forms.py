"""Checking how a sign-in list is read, and settling its doubtful rows."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.nights.signin.outcome import Outcome, outcome_of
from campaigns.nights.signin.purpose import SignInList
from campaigns.nights.signin.tally import Answer, Reading
from campaigns.tables.forms import MappingForm
from characters.limits import DETAIL
from rulesapp.text.names import tidy_line

SKIP = "skip"


@dataclass(frozen=True, slots=True)
class Question:
    """A row that staff are asked about, with what they have answered so far."""

    reading: Reading
    chosen: str
    xp: str
    guesses: list[tuple[str, str]]


class SignInForm(MappingForm):
    purpose: SignInList

    @cached_property
    def outcome(self) -> Outcome | None:
        """None until a tab is chosen."""
        if not self.mapping:
            return None
        by_id = {str(pk): character for pk, character in self.purpose.directory.in_play.items()}
        answers = {
            row: Answer(by_id.get(chosen), self._xp(row))
            for row in self.mapping.table.row_numbers
            if (chosen := self._chosen(row)) == SKIP or chosen in by_id
        }
        return outcome_of(self.cleaned_data["tabs"], self.mapping, self.purpose, answers)

    @cached_property
    def questions(self) -> list[Question]:
        """A settled row stays on the page, so that its answer can be changed."""
        readings = self.outcome.tally.readings if self.outcome else []
        return [self._question(r) for r in readings if r.doubts or self._chosen(r.line.row)]

    @cached_property
    def everyone(self) -> list[tuple[str, str]]:
        directory = self.purpose.directory
        return [(str(pk), directory.label(each)) for pk, each in directory.in_play.items()]

    def _question(self, reading: Reading) -> Question:
        row, label = reading.line.row, self.purpose.directory.label
        chosen = SKIP if self._chosen(row) == SKIP else ""
        if reading.character:
            chosen = str(reading.character.pk)
        guesses = [(str(each.pk), label(each)) for each in reading.guesses]
        return Question(reading, chosen, self._xp(row), guesses)

    def _chosen(self, row: int) -> str:
        return self.answers.get(f"who-{row}", "")

    def _xp(self, row: int) -> str:
        return tidy_line(self.answers.get(f"xp-{row}", ""))[:DETAIL]
