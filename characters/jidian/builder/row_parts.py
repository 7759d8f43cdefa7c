"""What a row of the builder shows, as plain values that can be compared and cached."""

from dataclasses import dataclass
from uuid import UUID

from characters.comments.threads import Said
from characters.jidian.builder.editors import Question
from characters.sheet.figures import Figure
from rulesapp.text.phrasing import MINUS


@dataclass(frozen=True, slots=True)
class Step:
    """A button that asks for one level."""

    level: int
    verb: str
    price: int
    price_words: str
    spoken: str
    lock: str = ""
    locked: bool = False

    @property
    def repeats(self) -> bool:
        return self.verb in ("+", MINUS)


@dataclass(frozen=True, slots=True)
class Editor:
    id: str
    title: str
    questions: tuple[Question, ...]
    # Set when it takes something new; an edit only saves.
    step: Step | None = None
    based_on: str = ""

    @property
    def price_range(self) -> str:
        words = self.step.price_words if self.step else ""
        return f"{words} or more" if any(q.moves_price for q in self.questions) else words


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    name: str
    # Sent with the tap, where the detail tells one holding from another.
    detail: str = ""
    level: int = 0
    dots: str = ""
    words: str = ""
    note: str = ""
    total: Figure | None = None
    status: str = ""
    down: Step | None = None
    up: Step | None = None
    drops_typed_text: bool = False
    undo: UUID | None = None
    editor: Editor | None = None
    entry_id: UUID | None = None
    talk: tuple[Said, ...] = ()

    @property
    def quoted(self) -> int | None:
        """The most that a tap on this line may cost."""
        return max((step.price for step in (self.down, self.up) if step), default=None)


@dataclass(frozen=True, slots=True)
class Pending:
    id: UUID | None
    words: str
    talk: tuple[Said, ...]
    can_withdraw: bool


@dataclass(frozen=True, slots=True)
class Row:
    kind: str
    key: str
    summary: str
    head: Line
    held: bool
    tags: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    adder: Editor | None = None
    requests: tuple[Pending, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.key.lower()}"

    @property
    def links_to_an_entry(self) -> bool:
        """Whether it offers to undo, withdraw or comment on one."""
        lines = (self.head, *self.lines)
        return bool(self.requests) or any(line.undo or line.talk for line in lines)
