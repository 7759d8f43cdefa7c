"""A character while it is being read from a spreadsheet."""

from dataclasses import dataclass, field

from campaigns.importing.limits import HIGHEST_LEVEL
from campaigns.importing.text.levels import Level
from campaigns.importing.text.questions import KEEP_AS_NOTE, Question, Questions, whole_number_up_to
from campaigns.importing.text.vocabulary import Term
from campaigns.tables.cells import shortened
from rulesapp.engine.carried import CarriedTrait
from rulesapp.text.names import fold_name


@dataclass(frozen=True, slots=True)
class Mention:
    """A trait as the file gives it. The game has yet to say what its number means."""

    term: Term
    written: str
    detail: str = ""
    level: Level | None = None
    secret: bool = False
    native: bool = False
    # Its heading says that a weapon's number leaves out its group's.
    is_own_value: bool = False


@dataclass
class Draft:
    name: str
    # This says where it is in the file, such as "row 5".
    place: str
    player: str = ""
    is_retired: bool = False
    is_npc: bool = False
    is_left_out: bool = False
    # The keys are those of `labels.Field`.
    texts: dict[str, list[str]] = field(default_factory=dict)
    amounts: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    staff_notes: list[str] = field(default_factory=list)
    # The preview shows these, about how the character was read.
    remarks: list[str] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)

    attributes: dict[str, int] = field(default_factory=dict)
    traits: list[CarriedTrait] = field(default_factory=list)
    secret_hitches: list[CarriedTrait] = field(default_factory=list)
    native_languages: list[str] = field(default_factory=list)

    def add_note(self, text: str, *, secret: bool = False) -> None:
        (self.staff_notes if secret else self.notes).append(text)

    def ask_for_level(self, mention: Mention, why: str, questions: Questions) -> int:
        """Return the level that staff give, or 0 if there is none yet or it becomes a note."""
        answer = questions.ask(
            ("level", mention.term.id, fold_name(mention.written)),
            lambda: Question(
                f"“{shortened(mention.written)}” {why}",
                KEEP_AS_NOTE,
                box=f"Or its level in {mention.term.name}",
                parse=whole_number_up_to(HIGHEST_LEVEL),
            ),
            whose=self.name,
        )
        if answer in KEEP_AS_NOTE:
            self.add_note(mention.written, secret=mention.secret)
        return int(answer) if answer.isdecimal() else 0

    def one_of_levels(self, name: str, levels: list[int], questions: Questions) -> int:
        """Return the level of a trait that the file may give more than once."""
        if len(different := sorted(set(levels))) == 1:
            return levels[0]
        answer = questions.ask(
            ("twice", self.place, name, different),
            lambda: Question(
                f"{name} is given more than once. Which is right?",
                {str(level): f"{name} {level}" for level in different},
            ),
            whose=self.name,
        )
        return int(answer or different[0])
