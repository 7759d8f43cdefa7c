"""Reading a file's history and wishes into steps for the engine."""

from collections.abc import Sequence
from dataclasses import replace

from characters.files.history import HistoryReader
from characters.files.shape import Stamped
from characters.files.validation import Unreadable
from characters.jidian.files import shape
from characters.jidian.files.naming import Names
from rulesapp.catalogue.entries import Place
from rulesapp.engine.builds import Build, Entry, Source, Status
from rulesapp.engine.problems import Refused
from rulesapp.engine.refunds import refund_of
from rulesapp.engine.replaying import Action, Step
from rulesapp.jidian.purchases.waivable import waivable_rules
from rulesapp.jidian.replay.steps import Aim, entry_aimed_at
from rulesapp.jidian.sheet.holdings import Holdings
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.text.names import tidy_line


class History(HistoryReader):
    def __init__(self, names: Names) -> None:
        super().__init__(waivable_rules(names.book, Build()), xp_pool=Pool.XP)
        self._names = names

    def read_step(self, place: Place, written: Stamped) -> Step:
        step = super().read_step(place, written)
        if isinstance(written, shape.Credit | shape.EndCreation):
            return replace(step, forfeited=written.forfeited)
        return step

    def read_own_step(self, place: Place, written: Stamped) -> Step:
        if isinstance(written, shape.Refund):
            return Step(Action.REFUND, _read_refund(self._names, place, written), written.refund)
        assert isinstance(written, shape.Change)
        return _read_change(self._names, place, written)


def read_wishes(names: Names, planned: Sequence[shape.Change], held: Holdings) -> tuple[Entry, ...]:
    """Wishes are not judged: the plan shows what stands in the way of each."""
    found = []
    for index, written in enumerate(planned):
        try:
            wish = entry_aimed_at(held, _read_change(names, ("wishes", index), written))
        except Refused as refusal:
            raise Unreadable.at(("wishes", index), str(refusal)) from None
        found.append(
            replace(wish, paid=None, replaces=None, status=Status.APPROVED, source=Source.CHOSEN)
        )
        held = held.after([wish])
    return tuple(found)


def _read_refund(names: Names, place: Place, written: shape.Refund) -> Entry:
    place, kind, name = (*place, "for"), Kind(written.kind), written.for_
    if kind == Kind.SKILL:
        thing = names.read_skill(place, name)
    else:
        thing = Entry(kind, names.read_key(place, name, kind))
    words = written.note or names.book.name(thing)
    entry = refund_of(thing, words, written.refund, cp=written.cp).entry
    return replace(written.stamp(entry), note=words)


def _read_change(names: Names, place: Place, written: shape.Change) -> Step:
    action, entry = _read_aim(names, place, written)
    source = Source.GRANTED if isinstance(written, shape.RevokeBoon) else Source(written.source)
    if source == Source.SECRET and not isinstance(written, shape.GainHitch):
        raise Unreadable.at((*place, "source"), "Only a hitch that is gained can be secret.")
    if source != Source.CHOSEN and (written.paid or written.status != "approved"):
        raise Unreadable.at(place, "What staff give or take has no price and waits for nobody.")
    entry = replace(
        written.stamp(entry),
        was=tidy_line(written.was),
        paid=written.paid,
        status=Status(written.status),
        source=source,
    )
    if isinstance(written, shape.GainBoon | shape.GainHitch) and written.replaces is not None:
        old = written.replaces
        key = old and names.read_key((*place, "replaces"), old, Kind(entry.kind))
        entry = replace(entry, replaces=key)
    return Step(action, entry)


def _read_aim(names: Names, place: Place, written: shape.Change) -> tuple[Aim, Entry]:
    match written:
        case shape.Raise():
            entry = names.read_attribute_or_skill((*place, "raise"), written.raise_)
            if written.to is None:
                return Aim.RAISE, entry
            return Aim.SET, replace(entry, level=written.to)
        case shape.GainBoon():
            return Aim.SET, names.read_trait((*place, "boon"), Kind.BOON, written.boon)
        case shape.GainHitch():
            return Aim.SET, names.read_trait((*place, "hitch"), Kind.HITCH, written.hitch)
        case shape.BuyOff():
            return Aim.LOSE, names.read_trait((*place, "buy_off"), Kind.HITCH, written.buy_off)
        case shape.RevokeBoon():
            return Aim.LOSE, names.read_trait((*place, "revoke"), Kind.BOON, written.revoke)
    assert isinstance(written, shape.GainTalent)
    return Aim.SET, names.read_trait((*place, "talent_group"), Kind.TALENT, written.talent_group)
