"""Reading the character as it was created."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from characters.files import limits
from characters.files.carried import is_carried_over
from characters.files.validation import Unreadable, check_all_attributes_given, read_each_once
from characters.percentile.files import naming, shape
from rulesapp.catalogue.entries import Place
from rulesapp.engine.builds import Build, Entry, Status
from rulesapp.engine.problems import Problem
from rulesapp.percentile.carried import held_xp_entry
from rulesapp.percentile.dice import ATTRIBUTE_DICE, Dice
from rulesapp.percentile.replay import recorded
from rulesapp.percentile.replay.recorded import Recorded, die_faces
from rulesapp.percentile.replay.replaying import TOO_MANY_RAISES, typed_draft
from rulesapp.percentile.result_types import with_die
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import ATTRIBUTES, Kind, SkillRef

V = TypeVar("V")


class Choices:
    """The draft, and the problems of whatever could not be put into it."""

    def __init__(self, book: Rulebook, document: shape.Document, *, finished: bool) -> None:
        self.book, self.document, self.finished = book, document, finished
        self.problems: list[Problem] = []
        self.scores = _read_by_attribute("attributes", document.attributes)
        check_all_attributes_given(ATTRIBUTES, self.scores)
        natives = [
            naming.read_language(book.catalogue, ("native_languages", index), name)
            for index, name in enumerate(document.native_languages)
        ]
        self.natives = dict.fromkeys(natives)
        origins = self._read_attributes_and_languages()
        self.draft = Build(
            (*origins, *self._read_raises(), *self._read_taken_back(), *self._read_carried())
        )

    def _read_attributes_and_languages(self) -> Iterator[Entry]:
        rolls = _read_by_attribute("attribute_rolls", self.document.attribute_rolls)
        natives = (ref.detail for ref in self.natives)
        for entry in typed_draft(self.book, self.scores, natives).creation:
            dice = die_faces(rolls.get(entry.key))
            possible = dice and self._check_roll(f"The roll for {entry.key}", ATTRIBUTE_DICE, dice)
            yield replace(entry, dice=dice) if possible else entry

    def _read_raises(self) -> Iterator[Entry]:
        catalogue, count = self.book.catalogue, 0
        for ref, raises in self._read_by_skill("skills", self.document.skills).items():
            if isinstance(raises, int) and raises < 0:
                message = f"{catalogue.name(ref)} can't have {raises} raises."
                self.problems.append(Problem("level-range", message))
            records = list(self._read_records(ref, raises))
            if (count := count + len(records)) > limits.LINES:
                message = f"This can't hold more than {limits.LINES:,} raises."
                raise Unreadable.at(("skills",), message)
            base = self.book.base(ref, self.scores, native=ref in self.natives).value
            entries, problems = recorded.raises_at_creation(self.book, ref, base, records)
            self.problems += problems
            yield from entries

    def _read_carried(self) -> Iterator[Entry]:
        for section in ("offsets", "skill_xp"):
            if getattr(self.document, section) and not is_carried_over(self.document.history):
                raise Unreadable.at((section,), "Only a character that was carried over has this.")
        for ref, offset in self._read_by_skill("offsets", self.document.offsets).items():
            yield Entry(Kind.OFFSET, ref.key, ref.detail, offset)
        for ref, xp in self._read_by_skill("skill_xp", self.document.skill_xp).items():
            yield held_xp_entry(ref, xp)

    def _read_by_skill(self, section: str, values: Mapping[str, V]) -> dict[SkillRef, V]:
        def find(place: Place, name: str) -> tuple[SkillRef, str]:
            ref = naming.read_skill(self.book.catalogue, place, name)
            return ref, self.book.catalogue.name(ref)

        return read_each_once((section,), values, find)

    def _read_records(self, ref: SkillRef, raises: int | list[shape.AnyRise]) -> Iterator[Recorded]:
        catalogue = self.book.catalogue
        if isinstance(raises, int):
            yield from [Recorded()] * min(raises, TOO_MANY_RAISES)
            return
        for index, each in enumerate(raises[:TOO_MANY_RAISES]):
            rise = each if isinstance(each, shape.Rise) else shape.Rise(roll=each)
            record = naming.read_record(catalogue, ("skills", catalogue.name(ref), index), rise)
            # A draft's prices and gains follow the rules.
            yield record if self.finished else Recorded(record.dice, record.die)

    def _read_taken_back(self) -> Iterator[Entry]:
        catalogue = self.book.catalogue
        for index, each in enumerate(self.document.taken_back):
            place, dice = ("taken_back", index), die_faces(each.roll)
            ref = naming.read_skill(catalogue, (*place, "skill"), each.skill)
            die = naming.read_die(catalogue, place, each.die)
            what = f"The roll taken back for {catalogue.name(ref)}"
            if self._check_roll(what, Dice.parse(die), dice):
                entry = Entry(Kind.RAISE, ref.key, ref.detail, each.number, dice=dice)
                yield with_die(replace(entry, status=Status.WITHDRAWN), die)

    def _check_roll(self, what: str, die: Dice, dice: tuple[int, ...]) -> bool:
        """Whether the dice can show that. If not, it is added to the problems."""
        if fault := die.fault(dice):
            self.problems.append(Problem(fault.code, f"{what}: {fault.message}"))
        return fault is None


def _read_by_attribute(section: str, values: Mapping[str, V]) -> dict[str, V]:
    def find(place: Place, name: str) -> tuple[str, str]:
        known = naming.read_attribute(place, name)
        return known, known

    return read_each_once((section,), values, find)
