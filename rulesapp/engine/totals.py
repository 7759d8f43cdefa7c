"""Numbers that carry their reasons."""

from dataclasses import dataclass
from typing import NamedTuple

from rulesapp.text.phrasing import MINUS


class Term(NamedTuple):
    label: str
    value: int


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
        return f"{first.label} {first.value}" + "".join(
            f" {MINUS if value < 0 else '+'} {label} {abs(value)}" for label, value in rest
        )
