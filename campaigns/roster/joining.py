"""Parts a query into its phrases at "and", "or", commas and brackets.

"And" binds more tightly than "or". A comma means "or", unless it leads up to an "and", as in
"Surgery, Dodge and an Enemy".
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

AND, OR, COMMA, OPEN, CLOSE = "and", "or", ",", "(", ")"
# The "or" of "3 or more" joins nothing.
JOINT = re.compile(
    r"(,|\(|\)|&|(?<!\S)and/or(?!\S)"
    r"|(?<![^\s,)])(?:and|or)(?![^\s(])(?! (?:more|better|higher|above|over|up)\b))",
    re.IGNORECASE,
)
SPELLINGS = {"&": AND, "and/or": OR}


@dataclass(frozen=True)
class Joined:
    parts: tuple["Joined | str", ...]
    needs_all: bool

    def __str__(self) -> str:
        words = (part if isinstance(part, str) else f"({part})" for part in self.parts)
        return f" {AND if self.needs_all else OR} ".join(words)

    @property
    def phrases(self) -> Iterator[str]:
        for part in self.parts:
            yield from [part] if isinstance(part, str) else part.phrases

    def is_open_to_doubt(self, typed: str) -> bool:
        """Whether "and" was mixed with "or" or with commas, so that it has two readings."""
        is_mixed = any(isinstance(part, Joined) for part in self.parts)
        return str(self).casefold() != typed.casefold() and (
            is_mixed or (self.needs_all and COMMA in typed)
        )


def read_joined(text: str, *, is_name: Callable[[str], bool]) -> Joined:
    """Nothing is refused: a stray joint is dropped, and open brackets close at the end."""
    groups: list[list[Joined | str]] = [[]]
    for token in _tokens(text, is_name):
        if token == OPEN:
            groups.append([])
        elif token != CLOSE:
            groups[-1].append(token)
        elif len(groups) > 1:
            _close(groups)
    while len(groups) > 1:
        _close(groups)
    found = _join(groups[0])
    return found if isinstance(found, Joined) else Joined((found,), needs_all=False)


def _tokens(text: str, is_name: Callable[[str], bool]) -> Iterator[str]:
    """Yield phrases and joints. The longest run that is a name in the rules stays whole."""
    pieces = JOINT.split(text)
    start = 0
    while start < len(pieces):
        ends = range(len(pieces), start + 1, -2) if pieces[start].strip() else ()
        runs = ((end, "".join(pieces[start:end]).strip()) for end in ends)
        names = (end for end, run in runs if _is_whole(run) and is_name(run))
        end = next(names, start + 1)
        if phrase := "".join(pieces[start:end]).strip():
            yield phrase
        if end < len(pieces):
            yield SPELLINGS.get(pieces[end].lower(), pieces[end].lower())
        start = end + 1


def _is_whole(run: str) -> bool:
    """Names are compared without punctuation, so "Dodge)" would pass for one."""
    return run.count(OPEN) == run.count(CLOSE) and not run.endswith(COMMA)


def _close(groups: list[list[Joined | str]]) -> None:
    inner = _join(groups.pop())
    if inner != Joined((), needs_all=False):
        groups[-1].append(inner)


def _join(tokens: list[Joined | str]) -> Joined | str:
    """Two parts with no joint between them, as in "Guns (Pistol)", are both needed."""
    alternatives: list[list[Joined | str]] = [[]]
    for place, token in enumerate(tokens):
        leads_up_to = next((later for later in tokens[place:] if later in (AND, OR)), OR)
        if token in (COMMA, OR) and leads_up_to == OR:
            alternatives.append([])
        elif token not in (COMMA, AND):
            alternatives[-1].append(token)
    return _joined(
        [_joined(each, needs_all=True) for each in alternatives if each], needs_all=False
    )


def _joined(parts: list[Joined | str], *, needs_all: bool) -> Joined | str:
    return parts[0] if len(parts) == 1 else Joined(tuple(parts), needs_all)
