"""Reading a file's history into steps for the engine. Every name is checked before any is taken."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from characters.files import shape
from characters.files.carried import CarriedOverStep, is_carried_over
from characters.files.checked import Maker, Makers
from characters.files.validation import Unreadable
from rulesapp.catalogue.entries import Place
from rulesapp.engine.builds import Entry, Source
from rulesapp.engine.carried import carried_over_entry
from rulesapp.engine.experience import AWARD
from rulesapp.engine.replaying import Action, Step
from rulesapp.engine.waivers import WaivableRule, waiver_entry
from rulesapp.text.json_errors import did_you_mean, place_in_words, quoted_text
from rulesapp.text.names import tidy_line


class HistoryReader(ABC):
    """Reads the steps that every game has. A game's subclass reads the rest."""

    def __init__(self, waivable: Iterable[WaivableRule], *, xp_pool: str) -> None:
        self._xp_pool = xp_pool
        self._waivable = {rule.id: rule.words for rule in waivable}
        self._ids_by_label: dict[str, UUID] = {}
        self.written_by_id: dict[UUID | None, shape.Stamped] = {}

    def read(self, history: Sequence[shape.Stamped]) -> list[Step]:
        steps = []
        for index, written in enumerate(history):
            place, step_id = ("history", index), uuid4()
            step = self.read_step(place, written)
            if isinstance(written, shape.Step) and written.id:
                if written.id in self._ids_by_label:
                    raise Unreadable.at((*place, "id"), f"{quoted_text(written.id)} is used twice.")
                self._ids_by_label[written.id] = step_id
            self.written_by_id[step_id] = written
            entry = replace(step.entry, id=step_id)
            steps.append(replace(step, entry=entry, label=place_in_words(place)))
        return steps

    def makers_of(self, step_ids: Mapping[UUID, UUID]) -> Makers:
        written = {entry: self.written_by_id[step] for entry, step in step_ids.items()}
        return {entry: Maker(tidy_line(w.made_by), w.made_on) for entry, w in written.items()}

    def read_step(self, place: Place, written: shape.Stamped) -> Step:
        match written:
            case shape.Award():
                return Step(Action.AWARD, remarks_of(written), written.award)
            case CarriedOverStep() if place[-1] != 0:
                raise Unreadable.at(place, "Only the first step can be “carried_over”.")
            case CarriedOverStep():
                entry = carried_over_entry(self._xp_pool, written.carried_over, written.spent)
                return Step(Action.CARRY_OVER, written.stamp(entry))
            case shape.Waiver():
                return Step(Action.WAIVE, written.stamp(self._read_waiver(place, written)))
            case shape.OpeningPool():
                return Step(Action.SET_OPENING_POOL, remarks_of(written), written.opening_pool)
            case shape.EndCreation(end_creation=False):
                raise Unreadable.at((*place, "end_creation"), "This can only be true.")
            case shape.EndCreation():
                return Step(Action.END_CREATION, remarks_of(written))
            case shape.Undo():
                return self._reversal((*place, "undo"), written, written.undo, Source.CHOSEN)
            case shape.Reverse():
                return self._reversal((*place, "reverse"), written, written.reverse, Source.GRANTED)
        return self.read_own_step(place, written)

    @abstractmethod
    def read_own_step(self, place: Place, written: shape.Stamped) -> Step: ...

    def _read_waiver(self, place: Place, written: shape.Waiver) -> Entry:
        """A step with a note may name a rule that these rules no longer have."""
        rule = written.exception
        if not (words := written.note or self._waivable.get(rule)):
            message = f"{quoted_text(rule)} isn't a rule that can be waived."
            raise Unreadable.at((*place, "exception"), message + did_you_mean(rule, self._waivable))
        return waiver_entry(rule, words, ended=written.ended)

    def _reversal(self, place: Place, written: shape.Stamped, label: str, source: Source) -> Step:
        if label not in self._ids_by_label:
            hint = did_you_mean(label, self._ids_by_label)
            raise Unreadable.at(place, f"No earlier step has the id {quoted_text(label)}.{hint}")
        entry = replace(remarks_of(written), reverses=self._ids_by_label[label], source=source)
        return Step(Action.REVERSE, entry)


def remarks_of(written: shape.Stamped) -> Entry:
    """A blank entry with the step's date and remarks. A note by itself is the reason."""
    entry = written.stamp(Entry(AWARD))
    return entry if entry.reason else replace(entry, note="", reason=entry.note)


def is_finished(said: bool | None, history: Sequence[shape.Stamped], created_under: object) -> bool:
    """`said` is the file's own “finished”, which may be left out."""
    in_a_draft = (isinstance(s, shape.OpeningPool | shape.EndCreation) for s in history)
    if is_carried_over(history) and (said is False or any(in_a_draft)):
        message = "A character that was carried over is finished, and has no opening pool."
        raise Unreadable.at(("history", 0), message)
    has_ended = bool(created_under) or any(isinstance(s, shape.EndCreation) for s in history)
    if said is False and has_ended:
        message = "A draft can't have “created_under” or an “end_creation” step."
        raise Unreadable.at(("finished",), message)
    return bool(history) or has_ended if said is None else said
