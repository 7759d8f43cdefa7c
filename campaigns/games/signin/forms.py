"""Uploading a sign-in list, and settling its doubtful rows without uploading it again."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.core import signing

from campaigns.games.signin import limits
from campaigns.games.signin.cells import Unreadable
from campaigns.games.signin.directory import Directory
from campaigns.games.signin.lines import Line, read_lines
from campaigns.games.signin.tally import Answer, Reading, Tally, tally
from characters.forms import OnceForm
from characters.limits import DETAIL
from rulesapp.names import tidy

SALT = "sign-in list"
SKIP = "skip"


class UploadForm(OnceForm):
    file = forms.FileField(
        label="The spreadsheet",
        help_text=f"CSV or .xlsx, up to {limits.MEGABYTES} MB and {limits.ROWS:,} rows.",
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx"}),
        error_messages={"required": "Choose a file.", "empty": "The file is empty."},
    )

    def __init__(self, *args: Any, directory: Directory) -> None:
        super().__init__(*args)
        self.directory = directory

    def clean_file(self) -> list[Line]:
        data = self.cleaned_data["file"].read(limits.BYTES + 1)
        try:
            return read_lines(data, is_known=self.directory.knows)
        except Unreadable as unreadable:
            raise forms.ValidationError(str(unreadable), code="unreadable") from None

    @property
    def for_settling(self) -> dict[str, str]:
        """The lines travel with the page, so that the server keeps nothing in between."""
        lines = signing.dumps(self.cleaned_data["file"], salt=SALT, compress=True)
        return {"key": str(self.cleaned_data["key"]), "lines": lines}


@dataclass(frozen=True, slots=True)
class Question:
    """A row that staff are asked about, with what they have answered so far."""

    reading: Reading
    chosen: str
    xp: str
    guesses: list[tuple[str, str]]


class SettleForm(OnceForm):
    lines = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, *, directory: Directory, usual: int) -> None:
        super().__init__(data)
        self.directory, self.usual = directory, usual

    def clean_lines(self) -> list[Line]:
        try:
            return [Line(*line) for line in signing.loads(self.cleaned_data["lines"], salt=SALT)]
        except signing.BadSignature:
            raise forms.ValidationError("Upload the file again.", code="garbled") from None

    @cached_property
    def tally(self) -> Tally:
        lines = self.cleaned_data["lines"]
        by_id = {str(pk): character for pk, character in self.directory.in_play.items()}
        answers = {
            line.row: Answer(by_id.get(chosen), self._xp(line))
            for line in lines
            if (chosen := self._chosen(line)) == SKIP or chosen in by_id
        }
        return tally(lines, self.directory, usual=self.usual, answers=answers)

    @property
    def amounts(self) -> dict[UUID, int]:
        return self.tally.amounts

    @cached_property
    def questions(self) -> list[Question]:
        """A settled row stays on the page, so that its answer can be changed."""
        readings = self.tally.readings
        return [self._question(r) for r in readings if r.doubts or self._chosen(r.line)]

    @cached_property
    def everyone(self) -> list[tuple[str, str]]:
        return [(str(pk), self.directory.label(c)) for pk, c in self.directory.in_play.items()]

    def _question(self, reading: Reading) -> Question:
        chosen = SKIP if self._chosen(reading.line) == SKIP else ""
        if reading.character:
            chosen = str(reading.character.pk)
        guesses = [(str(each.pk), self.directory.label(each)) for each in reading.guesses]
        return Question(reading, chosen, self._xp(reading.line), guesses)

    def _chosen(self, line: Line) -> str:
        return str(self.data.get(f"who-{line.row}", ""))

    def _xp(self, line: Line) -> str:
        return tidy(self.data.get(f"xp-{line.row}", line.xp))[:DETAIL]
