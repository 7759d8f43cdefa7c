"""Reading a character file, and judging what it holds."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from characters.jidian.files import history, limits, shape
from characters.jidian.files.choices import choices
from characters.jidian.files.decoding import decode
from characters.jidian.files.effort import check_effort
from characters.jidian.files.errors import Unreadable
from characters.jidian.files.naming import Names
from characters.jidian.files.play import Play, read_play
from characters.jidian.files.validation import validate
from characters.story import STORY_FIELDS, Story
from rulesapp.jidian.catalogue import Catalogue
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.replay import over_the_cap, replay
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet import Sheet, evaluate
from rulesapp.problems import Problem


@dataclass(frozen=True, slots=True)
class CharacterFile:
    story: Story
    # Under the file's own house rules, and without the steps that broke a rule.
    sheet: Sheet
    creation_problems: list[Problem]
    history_problems: list[Problem]
    play: Play = field(default_factory=Play)

    @property
    def problems(self) -> list[Problem]:
        return self.creation_problems + self.history_problems

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def warnings(self) -> list[Problem]:
        """With a legal creation, a conflict can only come from rules that changed afterwards."""
        notices = [] if self.creation_problems else self.sheet.notices
        return [*self.sheet.warnings, *notices, *over_the_cap(self.sheet)]


def read(data: bytes, catalogue: Catalogue) -> CharacterFile:
    document = validate(decode(data))
    names = Names(Rulebook(catalogue, document.house_rules))
    creation, steps = choices(names, document), history.steps(names, document.history)
    check_effort(names.book, creation, steps)
    replayed = replay(names.book, creation, steps, created_under=_created_under(document))
    wishes = history.wishes(names, document.wishes, replayed.sheet.held)
    return CharacterFile(
        story=Story(**{name: getattr(document, name) for name in STORY_FIELDS}),
        sheet=evaluate(names.book, replace(replayed.sheet.build, wishes=wishes)),
        creation_problems=replayed.creation_problems,
        history_problems=replayed.history_problems,
        play=read_play(names, document),
    )


def read_path(path: str | Path, catalogue: Catalogue) -> CharacterFile:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.BYTES + 1)
    except OSError as error:
        raise Unreadable(f"The file can't be opened: {error.strerror}.") from None
    return read(data, catalogue)


def _created_under(document: shape.Document) -> HouseRules | None:
    ends = any(isinstance(step, shape.EndCreation) for step in document.history)
    if document.finished is False and (ends or document.created_under):
        message = "A draft can't have “created_under” or an “end_creation” step."
        raise Unreadable.at(("finished",), message)
    finished = document.finished
    if finished is None:
        finished = bool(document.history or document.created_under)
    return (document.created_under or document.house_rules) if finished else None
