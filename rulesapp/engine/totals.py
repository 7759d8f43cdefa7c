"""Numbers that carry their reasons."""

from dataclasses import dataclass
from typing import NamedTuple

from rulesapp.text.phrasing import MINUS, with_minus_sign


class Term(NamedTuple):
    label: str
    value: int
    # A term that is itself worked out says how, such as twice Might 3, in place of its value.
    working: str = ""

    def in_words(self, *, signed: bool = False) -> str:
        value = with_minus_sign(self.value) if signed else abs(self.value)
        return self.working or f"{self.label} {value}"


@dataclass(frozen=True, slots=True)
class Total:
    terms: tuple[Term, ...]

    @classmethod
    def of(cls, *terms: Term) -> "Total":
        return cls(terms)

    def plus_nonzero(self, *terms: Term) -> "Total":
        return Total.of(*self.terms, *(term for term in terms if term.value))

    @property
    def value(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def reasons(self) -> str:
        """Return words such as "Smarts 3 + level 2 + Voice 1"."""
        first, *rest = self.terms
        return first.in_words(signed=True) + "".join(
            f" {MINUS if term.value < 0 else '+'} {term.in_words()}" for term in rest
        )
