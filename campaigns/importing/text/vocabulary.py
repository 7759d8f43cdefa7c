"""The names that a game's traits go by, and what each game must add to read a spreadsheet."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

from rapidfuzz import fuzz, process

from campaigns.importing.text.labels import LONGEST_LABEL, Field, bare_role_of, field_named
from campaigns.importing.text.levels import take_last_level
from rulesapp.text.names import fold_name
from rulesapp.text.words import split_words

if TYPE_CHECKING:
    from campaigns.importing.text.drafts import Draft, Mention
    from campaigns.importing.text.questions import Questions
    from characters.loading import AnyLoadedCharacter
    from characters.play.records import PlayRecord

ATTRIBUTE, SKILL = Field.ATTRIBUTES.value, Field.SKILLS.value
LIST_TITLES: dict[str, str] = {
    Field.SKILLS: "Skills",
    Field.BOONS: "Boons",
    Field.HITCHES: "Hitches",
    Field.TALENTS: "Talent groups",
}
WORD_END = re.compile(r"(?<=[^\W\d_])(?![^\W\d_]|['’]\w)|(?<=\d)(?!\w)")
# "M" or "Re" is an attribute only if it stands alone or before a level.
LONGEST_INITIALS = 2
AFTER_INITIALS = re.compile(r"[\s:=.(]*(?:[\d●•]|$)")
# "Swimming" is meant for "Swim", and "Ops" for "Operations".
ENDING = re.compile(r"s$|(?<=\w\w\w)(?:(?<=(\w))\1)?ing$")
MOST_SUGGESTIONS = 3
# Likeness runs from 0 to 100.
SOMEWHAT_ALIKE, VERY_ALIKE = 62, 82


class Takes(Enum):
    """What may follow a trait's name."""

    NOTHING = "nothing"
    SPECIALTY = "specialty"
    CHOICE = "one of a fixed list"
    WORDS = "any words"


@dataclass(frozen=True, slots=True)
class Term:
    """What a name stands for. Some names also give a detail or a level."""

    kind: str
    key: str
    name: str
    takes: Takes = Takes.NOTHING
    top: int = 1
    detail: str = ""
    level: int | None = None

    def __str__(self) -> str:
        return f"{self.name}: {self.detail}" if self.detail else self.name

    @property
    def id(self) -> str:
        return f"{self.kind}/{self.key}/{self.detail}/{self.level or ''}"


class Vocabulary:
    """Each game subclasses this, for the rulebook of one campaign."""

    # Each attribute is listed with its other names.
    attribute_names: ClassVar[Mapping[str, Sequence[str]]]
    # These are the meanings of a column that the game has no use for.
    lacks: ClassVar[Sequence[Field]]
    # The book lists some traits under these headings, as in "Appearance: Attractive".
    family_names: ClassVar[Sequence[str]] = ()
    highest_attribute: ClassVar[int]
    # A number above this can't be a trait's.
    highest_level: ClassVar[int]
    # If this is false, a skill's total includes its attribute.
    totals_are_levels: ClassVar[bool]
    # If this is true, a group of weapons has a value apart from each weapon's.
    groups_have_values: ClassVar[bool] = False
    skills_hold_xp: ClassVar[bool] = False

    def __init__(self, book: Any) -> None:
        self.book = book
        self.attributes = {
            name: Term(ATTRIBUTE, name, name, top=self.highest_attribute)
            for name in self.attribute_names
        }
        attributes = (
            (spelling, self.attributes[name])
            for name, others in self.attribute_names.items()
            for spelling in (name, *others)
        )
        self._names = _by_folded_name([*self.named_terms(), *attributes])
        self._details = _by_folded_name(self.listed_details())
        # A file names the same few things over and over.
        self._remembered = lru_cache(maxsize=2048)(self._leading_terms)
        self._remembered_labels = lru_cache(maxsize=2048)(self._is_label)
        self._with_details = {(t.kind, t.key) for terms in self._details.values() for t in terms}

    def named_terms(self) -> Iterable[tuple[str, Term]]:
        """Give each spelling of each entry of the catalogue."""
        raise NotImplementedError

    def listed_details(self) -> Iterable[tuple[str, Term]]:
        """Give each spelling of each specialty, sphere or weapon, with the trait that it is of."""
        raise NotImplementedError

    def comes_free(self, name: str) -> bool:
        """Say whether a character can have this skill without any level being written."""
        raise NotImplementedError

    def homebrew_choices(self, kind: str) -> dict[str, str]:
        """Label the ways to add an unknown trait. `kind` is what the file lists it as, or ""."""
        raise NotImplementedError

    def homebrew_entry(self, choice: str, uses: Sequence[Mention]) -> tuple[str, dict[str, Any]]:
        """Return the kind of the new entry, and its fields besides its name and summary."""
        raise NotImplementedError

    def settle_levels(self, cast: Sequence[Draft], questions: Questions) -> None:
        """Give each draft its traits. How the file writes levels is judged from all of them."""
        raise NotImplementedError

    def exported_cells(self, loaded: AnyLoadedCharacter, play: PlayRecord) -> dict[str, object]:
        """Return a character's cells by their headings, in a form that reads back the same."""
        raise NotImplementedError

    def terms_named(self, name: str) -> list[Term]:
        folded = fold_name(name)
        singular = folded.removesuffix("s") if len(folded) > 4 else folded
        return self._names.get(folded) or self._names.get(singular, [])

    def terms_with_detail(self, detail: str, parent: Term | None = None) -> list[Term]:
        folded = fold_name(detail)
        found = self._details.get(folded) or self._details.get(folded.removesuffix("s"), [])
        return [t for t in found if not parent or (t.kind, t.key) == (parent.kind, parent.key)]

    def has_listed_details(self, term: Term) -> bool:
        return (term.kind, term.key) in self._with_details

    def parent_named(self, label: str) -> Term | None:
        """Return the trait of just that name, if it could head its own specialties or spheres."""
        return next(filter(self.has_listed_details, self.terms_named(label.rstrip(":"))), None)

    def leading_terms(self, text: str) -> tuple[list[Term], str]:
        """Return what the longest name at the start of the text stands for, and the rest."""
        return (self._remembered if len(text) <= LONGEST_LABEL else self._leading_terms)(text)

    def _leading_terms(self, text: str) -> tuple[list[Term], str]:
        for end in reversed([found.end() for found in WORD_END.finditer(text[:LONGEST_LABEL])]):
            if terms := self.terms_named(text[:end].replace(":", "")):
                name, rest = text[:end], text[end:]
                if len(name) <= LONGEST_INITIALS and not AFTER_INITIALS.match(rest):
                    break
                if name.count("(") > name.count(")"):
                    # The name ends within its brackets, as in "Allergies (Mild, cats)".
                    rest = rest[1:] if rest.startswith(")") else f" ({rest.lstrip(' ,:;-')}"
                return terms, rest
        return [], text

    def attribute_named(self, label: str) -> Term | None:
        terms, rest = self.leading_terms(label)
        term = next((term for term in terms if term.kind == ATTRIBUTE), None)
        return term if term and not re.sub(r"\(\D*\)|\([\d\s–-]{3,}\)|[\s:.]", "", rest) else None

    def is_label(self, cell: str) -> bool:
        """Say whether the whole cell could be a heading."""
        return 0 < len(cell) <= LONGEST_LABEL and self._remembered_labels(cell)

    def _is_label(self, cell: str) -> bool:
        is_trait = self.trait_named(cell) and not re.search(
            r"[\d●•,;]", self.leading_terms(cell)[1]
        )
        return bool(
            is_trait or field_named(cell) or bare_role_of(cell) or self.attribute_named(cell)
        )

    def trait_named(self, label: str) -> Term | None:
        """Return the trait that a label names, with or without a detail or a level after it."""
        terms, rest = self.leading_terms(label)
        if terms and (not rest[1:2].isalpha() or rest[0] != " "):
            return terms[0]
        listed = self.terms_with_detail(take_last_level(rest)[1], terms[0]) if terms else []
        return next(iter(listed), None)

    def nearest_terms(self, name: str, kind: str = "") -> list[tuple[Term, float]]:
        """Return a few terms with their likeness, the best first."""
        scores: dict[Term, float] = {}
        for spellings, handicap in ((self._names, 0), (self._details, 5)):
            for spelling in _spellings_like(fold_name(name[:LONGEST_LABEL]), spellings):
                for term in spellings[spelling]:
                    score = _likeness(name, spelling, str(term)) - handicap
                    score -= 10 * (kind not in ("", term.kind))
                    scores[term] = max(score, scores.get(term, 0))
        ranked = sorted(scores.items(), key=lambda pair: -pair[1])[:MOST_SUGGESTIONS]
        return [(term, score) for term, score in ranked if score >= SOMEWHAT_ALIKE]

    def nearest_details(self, parent: Term, detail: str) -> list[tuple[Term, float]]:
        scores: dict[Term, float] = {}
        for spelling in self._details:
            for term in self.terms_with_detail(spelling, parent):
                scores[term] = max(_likeness(detail, spelling, term.detail), scores.get(term, 0))
        return sorted(scores.items(), key=lambda pair: -pair[1])

    def all_terms(self) -> Iterator[Term]:
        for spellings in (self._names, self._details):
            yield from dict.fromkeys(term for terms in spellings.values() for term in terms)


def _by_folded_name(spellings: Iterable[tuple[str, Term]]) -> dict[str, list[Term]]:
    found: dict[str, list[Term]] = defaultdict(list)
    for spelling, term in spellings:
        if term not in (terms := found[fold_name(spelling.replace(":", ""))]):
            terms.append(term)
    return dict(found)


def _spellings_like(folded: str, spellings: Collection[str]) -> list[str]:
    """Narrow them down quickly to those that are worth weighing."""
    close = process.extract(folded, list(spellings), scorer=fuzz.ratio, score_cutoff=SOMEWHAT_ALIKE)
    longer = (each for each in spellings if each.startswith(folded[:2]) or folded in each)
    return [*(spelling for spelling, *_ in close), *longer]


def _likeness(typed: str, folded_spelling: str, full_name: str) -> float:
    """An abbreviation such as "Comp Ops" is very like the name that it shortens."""
    score = fuzz.ratio(fold_name(typed), folded_spelling)
    if typed[:1].casefold() == full_name[:1].casefold() or " " in full_name:
        short, full = split_words(typed), split_words(full_name)
        if short and len(short) == len(full) and all(map(_shortens, short, full)):
            return max(score, 90)
        if short and set(short) <= set(full):
            return max(score, 75)
    return score


def _shortens(short: str, word: str) -> bool:
    return len(short) > 1 and word.startswith(ENDING.sub("", short))
