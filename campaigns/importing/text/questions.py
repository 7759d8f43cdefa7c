"""What staff are asked about a file, and what they have answered."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from campaigns.importing import limits
from campaigns.tables.tabs import Unreadable
from characters.forms import fingerprint
from rulesapp.text.names import list_in_words

AS_NOTE = "note"
KEEP_AS_NOTE = {AS_NOTE: "Keep it as a note"}
LEAVE_OUT = "leave-out"
# With this among the answers, whatever is still open and can become a note does.
REST_AS_NOTES = "rest_as_notes"
MOST_NAMED = 3
TOO_MUCH_IN_DOUBT = (
    f"Over {limits.QUESTIONS} different things are in doubt. Is the file for this campaign's game?"
)


@dataclass
class Question:
    prompt: str
    options: dict[str, str]
    # These are the less likely options, which the page folds away.
    more_options: dict[str, str] = field(default_factory=dict)
    # The page ticks this option beforehand. It is no answer until the page comes back.
    suggested: str = ""
    # An answer may be typed, if this labels a box for it. `parse` gives "" for one that won't do.
    box: str = ""
    parse: Callable[[str], str] = str
    offers_traits: bool = False

    key: str = ""
    typed: str = ""
    answer: str = ""
    whose: dict[str, None] = field(default_factory=dict)

    @property
    def whose_in_words(self) -> str:
        names = list(self.whose)
        if (more := len(names) - MOST_NAMED) > 1:
            names[MOST_NAMED:] = [f"{more} more"]
        return list_in_words(names) if names else ""

    @property
    def in_words(self) -> str:
        """This is the whole question on one line, for a command."""
        whose = f" ({self.whose_in_words})" if self.whose else ""
        options = [label for key, label in self.options.items() if key not in (AS_NOTE, LEAVE_OUT)]
        return f"{self.prompt}{whose}" + (f" Perhaps: {'; '.join(options)}." if options else "")

    @property
    def has_more(self) -> bool:
        return bool(self.more_options) or self.offers_traits

    @property
    def ticked(self) -> str:
        return "" if self.typed else self.answer or self.suggested


class Questions:
    """Each is asked once for the whole file, however many characters it is about."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.asked: dict[str, Question] = {}

    def ask(self, about: object, make: Callable[[], Question], *, whose: str = "") -> str:
        """Return the answer, or "" while there is none. `about` tells one question from another."""
        key = f"doubt-{fingerprint(repr(about))}"
        if key not in self.asked:
            if len(self.asked) == limits.QUESTIONS:
                raise Unreadable(TOO_MUCH_IN_DOUBT)
            self.asked[key] = self._answered(make(), key)
        if whose:
            self.asked[key].whose[whose] = None
        return self.asked[key].answer

    @property
    def open(self) -> list[Question]:
        return [question for question in self.asked.values() if not question.answer]

    @property
    def settled(self) -> list[Question]:
        return [question for question in self.asked.values() if question.answer]

    def _answered(self, question: Question, key: str) -> Question:
        question.key, chosen = key, self._answers.get(key, "")
        question.typed = self._answers.get(f"{key}-typed", "").strip() if question.box else ""
        if question.typed:
            question.answer = question.parse(question.typed)
        elif chosen in question.options or chosen in question.more_options:
            question.answer = chosen
        elif REST_AS_NOTES in self._answers and AS_NOTE in question.options:
            question.answer = AS_NOTE
        return question


def whole_number_up_to(highest: int) -> Callable[[str], str]:
    def parse(typed: str) -> str:
        is_number = typed.isdecimal() and len(typed) <= len(str(highest))
        return str(int(typed)) if is_number and int(typed) <= highest else ""

    return parse
