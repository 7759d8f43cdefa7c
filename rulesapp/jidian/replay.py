"""Judging a character that comes from elsewhere, by making its changes again one at a time.

No rule is stated here. Each step goes through the code that the site's own forms use.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from uuid import UUID

from rulesapp.builds import Build, Entry, Source
from rulesapp.jidian import legality
from rulesapp.jidian.approval import staff_set_level
from rulesapp.jidian.budget import cp_price
from rulesapp.jidian.creation import closed
from rulesapp.jidian.experience import award, set_opening_pool
from rulesapp.jidian.holdings import HELD_KINDS, Holdings, picked
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.levelling import Granting, InPlay, Levelling, xp_price
from rulesapp.jidian.reversals import reverse
from rulesapp.jidian.rulebook import TRAIT_KINDS, Rulebook
from rulesapp.jidian.secrets import reveal
from rulesapp.jidian.sheet import Sheet, evaluate
from rulesapp.jidian.shop import Offer, says_the_same
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.jidian.wording import title, wanted
from rulesapp.names import listed
from rulesapp.problems import Problem, Refused

# Refusals that only the site has a code for, and what they come to in a file.
CODES = {
    "waiting": "duplicate",
    "draft": "prerequisite",
    "finished": "prerequisite",
    "settled": "prerequisite",
    "depended-on": "prerequisite",
}
MOST_SKILL_LEVELS: int = HouseRules.model_json_schema()["properties"]["skill_cp"]["maxItems"]


class Action(Enum):
    AWARD = auto()
    SET_OPENING_POOL = auto()
    END_CREATION = auto()
    # One level more than is held.
    RAISE = auto()
    # To the entry's own level.
    SET = auto()
    LOSE = auto()
    REVERSE = auto()


@dataclass(frozen=True, slots=True)
class Step:
    """A line of history. Its entry's `paid`, and `forfeited` here, are None unless recorded."""

    action: Action
    entry: Entry
    # Of an award or an opening pool.
    amount: int = 0
    forfeited: int | None = None
    # How a problem names the step.
    label: str = ""


@dataclass(frozen=True, slots=True)
class Replayed:
    sheet: Sheet
    creation_problems: list[Problem]
    history_problems: list[Problem]

    @property
    def problems(self) -> list[Problem]:
        return self.creation_problems + self.history_problems


def replay(
    book: Rulebook,
    creation: Iterable[Entry],
    steps: Sequence[Step],
    *,
    created_under: HouseRules | None,
    trust_records: bool = True,
) -> Replayed:
    """Build the character, leaving out each step that breaks a rule. No `created_under`: a draft.

    A step with a recorded price may date from when skills went higher. `trust_records` allows that.
    """
    if created_under is None:
        creation = (replace(entry, paid=None) for entry in creation)
        steps = [step for step in steps if step.action != Action.END_CREATION]
    elif all(step.action != Action.END_CREATION for step in steps):
        end = Step(Action.END_CREATION, Entry(Kind.CARRY))
        veteran = any(step.action == Action.SET_OPENING_POOL for step in steps)
        steps = [*steps, end] if veteran else [end, *steps]
    run = _Run(book, Build(tuple(creation)), created_under, trust_records, _taken_back(steps))
    problems = []
    for step in steps:
        try:
            run.take(step)
        except Refused as refusal:
            code = CODES.get(refusal.problem.code, refusal.problem.code)
            problems.append(
                Problem(code, f"{step.label}: {refusal}" if step.label else f"{refusal}")
            )
    sheet = evaluate(book, run.build)
    return Replayed(sheet, run.creation_problems + sheet.problems, problems)


def aimed(held: Holdings, step: Step) -> Entry:
    """The result that a step asks for, with what a person may leave out filled in."""
    want, book = step.entry, held.book
    if step.action == Action.RAISE:
        present = held.at(book.slot(want))
        if present is None:
            return replace(want, level=1)
        return replace(want, level=present.level + 1, detail=present.detail)
    if step.action != Action.LOSE:
        return want
    if not want.detail and book.catalogue.trait(want.kind, want.key).repeatable:
        details = [entry.detail for entry in held.of_kind(want.kind) if entry.key == want.key]
        if len(details) > 1:
            message = f"Say which {book.name(want)} goes: {listed(details, 'or')}."
            raise Refused("detail-missing", message)
        want = replace(want, detail=details[0] if details else "")
    return replace(want, level=0)


def steps_of(build: Build) -> list[Step]:
    """The steps that make this history again, with everything recorded."""
    steps: list[Step] = []
    pool = draft_ends = 0
    for entry in build.history:
        step = step_for(entry)
        if entry.kind == Kind.AWARD and entry.pool == Pool.OPENING:
            pool += entry.credit
            step = Step(Action.SET_OPENING_POOL, entry, pool)
        steps.append(step)
        if entry.pool == Pool.OPENING:
            draft_ends = len(steps)
    if build.finished and draft_ends and all(e.kind != Kind.CARRY for e in build.history):
        steps.insert(draft_ends, Step(Action.END_CREATION, Entry(Kind.CARRY)))
    return steps


def step_for(entry: Entry) -> Step:
    if entry.reverses:
        return Step(Action.REVERSE, entry, forfeited=entry.forfeited)
    if entry.kind == Kind.AWARD:
        return Step(Action.AWARD, entry, -(entry.paid or 0), entry.forfeited)
    if entry.kind == Kind.CARRY:
        return Step(Action.END_CREATION, entry, forfeited=entry.forfeited)
    lost = entry.kind in TRAIT_KINDS and entry.level == 0
    return Step(Action.LOSE if lost else Action.SET, entry)


def recheck(build: Build, book: Rulebook) -> list[Problem]:
    """How a stored character fares under another rulebook.

    Creation is priced afresh. The history keeps its prices: see `price_differences` for those.
    """
    unknown = {e.key for e in build.creation + build.standing if e.counts and not _knows(book, e)}
    build = _known_part(book, build)
    undone = {entry.reverses for entry in build.history if entry.reverses and entry.key}
    replayed = replay(
        book,
        (replace(entry, paid=None) for entry in build.creation),
        [s for s in steps_of(build) if not undone & {s.entry.id, s.entry.reverses}],
        created_under=book.rules if build.finished else None,
        trust_records=False,
    )
    missing = [Problem("unknown", f"These rules have no “{key}”.") for key in sorted(unknown)]
    return [*missing, *replayed.problems, *over_the_cap(evaluate(book, build))]


def over_the_cap(sheet: Sheet) -> list[Problem]:
    """Recorded awards can leave more unspent than today's cap allows."""
    xp = sheet.xp
    message = f"The character holds {xp.unspent} XP, and the cap is {xp.cap}."
    return [Problem("xp-cap", message)] if xp.unspent > xp.cap else []


def price_differences(character: Sheet | Build, book: Rulebook) -> list[str]:
    """Each recorded price that is not what this rulebook would charge."""
    build = _known_part(book, character.build if isinstance(character, Sheet) else character)
    return list(_price_differences(build, book))


def _price_differences(build: Build, book: Rulebook) -> Iterator[str]:
    held = Holdings.created(book, build.creation)
    for entry in build.creation:
        price = cp_price(held, entry)
        if entry.counts and entry.paid not in (None, price):
            verb = "gave" if entry.kind == Kind.HITCH else "cost"
            paid = abs(entry.paid or 0)
            yield f"{title(book, entry)} {verb} {paid} CP, and is {abs(price)} CP in these rules."
    for entry in build.standing:
        if entry.kind not in HELD_KINDS:
            continue
        price = xp_price(held, entry)
        if entry.source == Source.CHOSEN and entry.paid not in (None, price):
            what = wanted(book, entry)
            what = what[0].upper() + what[1:]
            yield f"{what} cost {entry.paid} XP, and is {price} XP in these rules."
        if not entry.waits:
            held = held.after([entry])


def _knows(book: Rulebook, entry: Entry) -> bool:
    catalogue = book.catalogue
    if entry.kind == Kind.TALENT and any(ref.key not in catalogue.skills for ref in picked(entry)):
        return False
    return entry.kind not in catalogue.by_kind or entry.key in catalogue.by_kind[entry.kind]


def _known_part(book: Rulebook, build: Build) -> Build:
    return replace(
        build,
        creation=tuple(entry for entry in build.creation if _knows(book, entry)),
        history=tuple(entry for entry in build.history if _knows(book, entry)),
    )


def _taken_back(steps: Sequence[Step]) -> set[UUID]:
    """Steps reversed before creation ended. The draft under them may have changed since."""
    draft = takewhile(lambda step: step.action != Action.END_CREATION, steps)
    return {step.entry.reverses for step in draft if step.entry.reverses}


@dataclass(frozen=True, eq=False)
class _SoFar(Sheet):
    """A sheet whose holdings are carried from step to step, so a long history is quick to judge."""

    holdings: Holdings

    @cached_property
    def held(self) -> Holdings:
        return self.holdings


class _Buying(Levelling):
    def offer(self, want: Entry) -> Offer:
        if want.paid is None:
            return super().offer(want)
        # Staff may have approved a request at a lower level than was asked for.
        judged = self._conflicts if staff_set_level(self.book, want) else self.obstacles
        return Offer(want.paid, tuple(judged(want) or self._shortfall(want, want.paid)))

    def already_has(self, want: Entry) -> bool:
        return False


class _Granting(Granting):
    def already_has(self, want: Entry) -> bool:
        return False


class _Run:
    def __init__(
        self,
        book: Rulebook,
        draft: Build,
        created_under: HouseRules | None,
        trust_records: bool,
        taken_back: set[UUID],
    ) -> None:
        self.book = replace(book, reviewed=False)
        self.records_book = _with_every_skill_level(self.book) if trust_records else self.book
        self.created_under = created_under
        self.taken_back = taken_back
        self.creation_problems: list[Problem] = []
        self.build = draft
        # The same build with its settled history summed up, which is all that a price needs.
        self.summary = draft
        self.held = Holdings.created(self.book, draft.creation)
        self.applied: dict[UUID | None, Entry] = {}

    def take(self, step: Step) -> None:
        if step.action == Action.END_CREATION:
            self._end_creation(step)
        elif step.action == Action.AWARD:
            self._add(step, award(self.book.rules, self.summary, step.amount).history[-1])
        elif step.action == Action.SET_OPENING_POOL:
            after = set_opening_pool(self.summary, step.amount)
            if after is not self.summary:
                self._add(step, after.history[-1])
        elif step.action == Action.REVERSE:
            self._reverse(step)
        else:
            entry = self._changed(step)
            self._add(step, entry)
            if entry.counts and not entry.waits:
                self.held = self.held.after([entry])

    def _add(self, step: Step, entry: Entry) -> None:
        given = step.entry
        entry = replace(entry, id=given.id, reason=given.reason, dated=given.dated)
        if step.forfeited is not None:
            entry = replace(entry, forfeited=step.forfeited)
            received = max(0, -(entry.paid or 0))
            if entry.forfeited > received:
                message = f"{entry.forfeited} XP can't be forfeited out of {received}."
                raise Refused("xp-overspent", message)
        if entry.kind not in HELD_KINDS and not entry.reverses:
            entry = replace(entry, note=given.note)
        self.build = self.build.then(entry)
        self.summary = _summed_up(self.summary.then(entry))
        self.applied[entry.id] = entry

    def _end_creation(self, step: Step) -> None:
        if self.created_under is None or self.build.finished:
            raise Refused("finished", "Creation has already ended.")
        draft = evaluate(replace(self.book, rules=self.created_under), self.build)
        self.creation_problems = draft.problems
        finished = closed(draft)
        self.build = replace(finished, history=draft.build.history)
        self.summary = _summed_up(self.build)
        self.held = evaluate(self.book, self.build).held
        for carried in finished.history[len(draft.build.history) :]:
            self._add(step, carried)

    def _reverse(self, step: Step) -> None:
        given = step.entry
        target = self.applied.get(given.reverses)
        if target is None:
            return  # It was refused, and that is the one fault.
        if self._is_moot(target) and target in self.build.standing and not target.waits:
            refund = -(target.paid or 0)
            self._add(step, replace(target, reverses=target.id, source=given.source, paid=refund))
        else:
            sheet = self._sheet(self.records_book, self.build)
            self._add(step, reverse(sheet, target, source=given.source).history[-1])
        if target.kind in HELD_KINDS:
            self.held = evaluate(self.book, self.build).held

    def _is_moot(self, entry: Entry) -> bool:
        return entry.id in self.taken_back and entry.pool == Pool.OPENING

    def _sheet(self, book: Rulebook, build: Build) -> Sheet:
        held = self.held if book is self.book else replace(self.held, book=book)
        return _SoFar(book, build, held)

    def _changed(self, step: Step) -> Entry:
        want = aimed(self.held, step)
        sheet = self._sheet(self.book if want.paid is None else self.records_book, self.summary)
        if step.action != Action.LOSE and want.kind in TRAIT_KINDS and want.level < 1:
            # To the site, level 0 means taking the thing away.
            raise Refused.because(next(legality.problems_with(sheet.held, want)))
        if want.source == Source.SECRET and want.kind == Kind.HITCH and want.level and want.counts:
            return reveal(sheet, replace(want, pool=Pool.XP, paid=0)).history[-1]
        buying = _Buying(sheet)
        unjudged = replace(want, pool=buying.pool)
        if want.kind != Kind.TALENT and not want.counts:
            return replace(
                unjudged, paid=xp_price(sheet.held, want) if want.paid is None else want.paid
            )
        if want.paid is not None and want.paid <= buying.funds and self._is_moot(unjudged):
            return unjudged
        shop: InPlay = _Granting(sheet) if want.source == Source.GRANTED else buying
        self._check_is_a_change(step, want)
        try:
            entry = shop.choose(want).history[-1]
        except Refused as refusal:
            if shop is buying and refusal.problem.code == "draft":
                raise Refused("xp-overspent", str(refusal)) from None
            raise
        return replace(entry, status=want.status)

    def _check_is_a_change(self, step: Step, want: Entry) -> None:
        """The site lets a repeated request pass quietly. In a file it is a mistake."""
        present, name = self.held.at(self.book.former_slot(want)), self.book.name(want)
        if step.action == Action.LOSE and present is None:
            raise Refused("prerequisite", f"The character has no {name} to be rid of.")
        if want.kind == Kind.TALENT or want.level != (present.level if present else 0):
            return
        if present is None or not self._restates(present, want):
            message = f"The character already has {title(self.book, present or want)}."
            raise Refused("duplicate", message)

    def _restates(self, present: Entry, want: Entry) -> bool:
        """Whether a step that leaves the level alone has some other point."""
        if want.paid is None and not want.was:
            return False
        return not says_the_same(present, want) or staff_set_level(self.book, want)


def _summed_up(build: Build) -> Build:
    totals: dict[tuple[Kind, str], int] = {}
    for entry in build.history:
        if entry.counts and not entry.waits:
            account = Kind.AWARD if entry.kind == Kind.AWARD else Kind.CARRY, entry.pool
            totals[account] = totals.get(account, 0) + entry.credit
    sums = (Entry(kind, pool=pool, paid=-credit) for (kind, pool), credit in totals.items())
    return replace(build, history=(*sums, *build.requests))


def _with_every_skill_level(book: Rulebook) -> Rulebook:
    any_price = (0,) * MOST_SKILL_LEVELS
    rules = book.rules.model_copy(update={"skill_cp": any_price, "skill_xp": any_price})
    return replace(book, rules=rules)
