"""Reading a file's history and wishes into steps for the engine."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from characters.files.errors import Unreadable
from characters.files.shape import Stamped, Waiver
from characters.files.shape import Step as WrittenStep
from characters.files.steps import earlier, labelled, read_waiver, remarked, stamped
from characters.jidian.files import shape
from characters.jidian.files.naming import Names
from rulesapp.builds import Entry, Source, Status
from rulesapp.catalogues import Place
from rulesapp.jidian.holdings import Holdings
from rulesapp.jidian.steps import Action, Step, aimed
from rulesapp.jidian.terms import Kind
from rulesapp.misfits import where
from rulesapp.names import tidy
from rulesapp.problems import Refused
from rulesapp.refunds import refund_of


def steps(names: Names, history: Sequence[Stamped]) -> list[Step]:
    ids: dict[str, UUID] = {}
    found = []
    for index, written in enumerate(history):
        place, entry_id = ("history", index), uuid4()
        step = _step(names, place, written, ids)
        if isinstance(written, WrittenStep):
            labelled(place, written.id, entry_id, ids)
        found.append(replace(step, entry=replace(step.entry, id=entry_id), label=where(place)))
    return found


def wishes(names: Names, planned: Sequence[Stamped], held: Holdings) -> tuple[Entry, ...]:
    """Wishes are not judged: the plan shows what stands in the way of each."""
    found = []
    for index, written in enumerate(planned):
        assert isinstance(written, shape.Change)
        try:
            wish = aimed(held, _change(names, ("wishes", index), written))
        except Refused as refusal:
            raise Unreadable.at(("wishes", index), str(refusal)) from None
        found.append(
            replace(wish, paid=None, replaces=None, status=Status.APPROVED, source=Source.CHOSEN)
        )
        held = held.after([wish])
    return tuple(found)


def _step(names: Names, place: Place, written: Stamped, ids: dict[str, UUID]) -> Step:
    match written:
        case shape.Award():
            return Step(Action.AWARD, _remarks(written), written.award, written.forfeited)
        case shape.Refund():
            return Step(
                Action.REFUND, _refund(names, place, written), written.refund, written.forfeited
            )
        case Waiver():
            entry = read_waiver(place, written, names.waivable)
            return Step(Action.WAIVE, stamped(entry, written))
        case shape.OpeningPool():
            return Step(Action.SET_OPENING_POOL, _remarks(written), written.opening_pool)
        case shape.EndCreation(end_creation=False):
            raise Unreadable.at((*place, "end_creation"), "This can only be true.")
        case shape.EndCreation():
            return Step(Action.END_CREATION, _remarks(written), forfeited=written.forfeited)
        case shape.Undo():
            return _reversal(written, earlier((*place, "undo"), written.undo, ids), Source.CHOSEN)
        case shape.Reverse():
            target = earlier((*place, "reverse"), written.reverse, ids)
            return _reversal(written, target, Source.GRANTED)
    assert isinstance(written, shape.Change)
    return _change(names, place, written)


def _remarks(written: Stamped) -> Entry:
    return remarked(Entry(Kind.AWARD), written)


def _refund(names: Names, place: Place, written: shape.Refund) -> Entry:
    place, kind, name = (*place, "for"), Kind(written.kind), written.for_
    if kind == Kind.SKILL:
        thing = names.skill(place, name)
    else:
        thing = Entry(kind, names.known(place, name, kind))
    words = written.note or names.book.name(thing)
    entry = refund_of(thing, words, written.refund, cp=written.cp).entry
    return replace(stamped(entry, written), note=words)


def _reversal(written: shape.Credit, target: UUID, source: Source) -> Step:
    entry = replace(_remarks(written), reverses=target, source=source)
    return Step(Action.REVERSE, entry, forfeited=written.forfeited)


def _change(names: Names, place: Place, written: shape.Change) -> Step:
    action, entry = _aim(names, place, written)
    source = Source.GRANTED if isinstance(written, shape.RevokeBoon) else Source(written.source)
    if source == Source.SECRET and not isinstance(written, shape.GainHitch):
        raise Unreadable.at((*place, "source"), "Only a hitch that is gained can be secret.")
    if source != Source.CHOSEN and (written.paid or written.status != "approved"):
        raise Unreadable.at(place, "What staff give or take has no price and waits for nobody.")
    entry = replace(
        stamped(entry, written),
        was=tidy(written.was),
        paid=written.paid,
        status=Status(written.status),
        source=source,
    )
    if (
        isinstance(written, shape.GainBoon | shape.GainHitch)
        and (old := written.replaces) is not None
    ):
        key = old and names.known((*place, "replaces"), old, Kind(entry.kind))
        entry = replace(entry, replaces=key)
    return Step(action, entry)


def _aim(names: Names, place: Place, written: shape.Change) -> tuple[Action, Entry]:
    match written:
        case shape.Raise():
            entry = names.attribute_or_skill((*place, "raise"), written.raise_)
            if written.to is None:
                return Action.RAISE, entry
            return Action.SET, replace(entry, level=written.to)
        case shape.GainBoon():
            return Action.SET, names.thing((*place, "boon"), Kind.BOON, written.boon)
        case shape.GainHitch():
            return Action.SET, names.thing((*place, "hitch"), Kind.HITCH, written.hitch)
        case shape.BuyOff():
            return Action.LOSE, names.thing((*place, "buy_off"), Kind.HITCH, written.buy_off)
        case shape.RevokeBoon():
            return Action.LOSE, names.thing((*place, "revoke"), Kind.BOON, written.revoke)
    assert isinstance(written, shape.GainTalent)
    return Action.SET, names.thing((*place, "talent_group"), Kind.TALENT, written.talent_group)
