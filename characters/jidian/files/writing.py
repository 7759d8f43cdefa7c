"""A Ji Dian character as the keys of a file."""

from characters.files.checked import Made, Play
from characters.files.errors import Unreadable
from characters.files.games import Values
from characters.files.shape import FORMAT
from characters.files.validation import validate_values
from characters.files.writing import (
    labels_of,
    may_conflict,
    stamp_values,
    without_blanks,
    written_waiver,
)
from characters.jidian.files.play import written_play
from characters.jidian.files.reading import judge_document
from characters.jidian.files.shape import Document
from rulesapp.engine.builds import Entry, Source, Status
from rulesapp.engine.refunds import refunded_thing
from rulesapp.engine.replaying import Action, Step
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases.levelling import STEPPED
from rulesapp.jidian.replay.steps import Aim, step_for, steps_of
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.holdings import Holdings, picked_skills
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import ATTRIBUTES, Kind


def file_values(sheet: Sheet, made: Made, play: Play) -> Values:
    if not may_conflict(sheet):
        plain = _Writer(sheet, made, rules_changed=False).keys(play)
        if _reads_back(plain, sheet):
            return plain
    return written_in_full(sheet, made, play)


def written_in_full(sheet: Sheet, made: Made, play: Play) -> Values:
    return _Writer(sheet, made, rules_changed=True).keys(play)


def _reads_back(values: Values, sheet: Sheet) -> bool:
    """Rules that were changed and then taken back may have left no other trace."""
    heading = {"format": FORMAT, "game": sheet.book.game, "name": "Any"}
    try:
        again = judge_document(validate_values(Document, heading | values), sheet.book.catalogue)
    except Unreadable:
        return False
    return not (again.problems if sheet.build.finished else again.history_problems)


class _Writer:
    def __init__(self, sheet: Sheet, made: Made, *, rules_changed: bool) -> None:
        self.sheet, self.book, self.build, self.made = sheet, sheet.book, sheet.build, made
        under = self.build.created_under
        self.first_rules = self.book.rules if under is None else HouseRules.model_validate(under)
        first_book = Rulebook(self.book.catalogue, self.first_rules)
        self.created = Holdings.created(first_book, self.build.creation)
        self.rules_changed = rules_changed
        self.has_waivers = any(entry.kind == Kind.WAIVER for entry in self.build.history)
        self.labels = labels_of(self.build.history)

    def keys(self, play: Play) -> Values:
        rules, changed = self.book.rules, self.first_rules != self.book.rules
        attributes, skills = self._chosen(Kind.ATTRIBUTE), self._chosen(Kind.SKILL)
        return without_blanks(
            house_rules=rules.model_dump(mode="json"),
            created_under=self.first_rules.model_dump(mode="json") if changed else None,
            rules_changed=self.rules_changed or None,
            finished=self.build.finished,
            attributes=dict.fromkeys(ATTRIBUTES, 0) | self._levels(attributes),
            skills=self._levels(skills),
            boons=list(map(self._choice, self._chosen(Kind.BOON))),
            hitches=list(map(self._choice, self._chosen(Kind.HITCH))),
            extra_hitches_for_story=self.sheet.cp.keeps_extra_hitches or None,
            talent_groups=list(map(self._choice, self._chosen(Kind.TALENT))),
            records=without_blanks(
                attributes=self._records(attributes), skills=self._records(skills)
            ),
            history=list(map(self._step, steps_of(self.build))),
            wishes=[self._step(step_for(wish)) for wish in self.build.wishes],
            **written_play(play, self.book.catalogue),
        )

    def _chosen(self, kind: Kind) -> list[Entry]:
        # An attribute or skill is a bare number, with no room to say that it was declined.
        entries = (e for e in self.build.creation if e.counts or e.kind not in STEPPED)
        return [entry for entry in entries if entry.kind == kind]

    def _levels(self, entries: list[Entry]) -> Values:
        return {self.book.name(entry): entry.level for entry in entries}

    def _records(self, entries: list[Entry]) -> Values:
        """The house rules already say what an attribute or a skill cost, nearly always."""
        records = {}
        for entry in sorted(entries, key=self.book.slot):
            is_usual = entry.paid == cp_price(self.created, entry) and not self.rules_changed
            paid = None if is_usual else entry.paid
            records[self.book.name(entry)] = without_blanks(
                paid=paid, note=entry.note
            ) | stamp_values(entry, self.made)
        return without_blanks(**records)

    def _choice(self, entry: Entry) -> Values:
        return self._thing(entry) | _entry_terms(entry) | stamp_values(entry, self.made)

    def _thing(self, entry: Entry) -> Values:
        catalogue = self.book.catalogue
        is_talent = entry.kind == Kind.TALENT
        return without_blanks(
            name=catalogue.by_kind[entry.kind][entry.key].name,
            level=None if entry.level == 1 else entry.level,
            detail=entry.detail,
            picks=list(
                map(catalogue.skill_name, picked_skills(entry)) if is_talent else entry.picks
            ),
            note=entry.note,
        )

    def _step(self, step: Step) -> Values:
        entry = step.entry
        label = self.labels.get(entry.id) if entry.id else None
        return (
            self._deed(step)
            | without_blanks(forfeited=step.forfeited, id=label)
            | stamp_values(entry, self.made)
        )

    def _deed(self, step: Step) -> Values:
        entry = step.entry
        if entry.reverses:
            key = "undo" if entry.source == Source.CHOSEN else "reverse"
            return {key: self.labels[entry.reverses]}
        if step.action == Action.AWARD:
            return without_blanks(award=step.amount, note=entry.note)
        if step.action == Action.REFUND:
            thing = refunded_thing(entry)
            what = {"refund": step.amount, "for": self.book.name(thing), "kind": thing.kind}
            return what | without_blanks(cp=entry.level or None, note=entry.note)
        if step.action == Action.WAIVE:
            return written_waiver(entry) | without_blanks(note=entry.note)
        if step.action == Action.SET_OPENING_POOL:
            return without_blanks(opening_pool=step.amount, note=entry.note)
        if step.action == Action.END_CREATION:
            return without_blanks(end_creation=True, note=entry.note)
        source = None if entry.source == Source.CHOSEN else entry.source
        return (
            self._change(step) | _entry_terms(entry) | without_blanks(source=source, was=entry.was)
        )

    def _replaced(self, entry: Entry) -> Values:
        if entry.replaces is None or not (self.rules_changed or self.has_waivers):
            return {}
        return {"replaces": entry.replaces and self.book.name(Entry(entry.kind, entry.replaces))}

    def _change(self, step: Step) -> Values:
        entry = step.entry
        if entry.kind in STEPPED:
            return {
                "raise": self.book.name(entry),
                **without_blanks(to=entry.level, note=entry.note),
            }
        thing = self._thing(entry)
        if entry.kind == Kind.TALENT:
            return {"talent_group": thing}
        if step.action != Aim.LOSE:
            return {"boon" if entry.kind == Kind.BOON else "hitch": thing} | self._replaced(entry)
        del thing["level"]
        return {"revoke" if entry.kind == Kind.BOON else "buy_off": thing}


def _entry_terms(entry: Entry) -> Values:
    return without_blanks(
        paid=entry.paid, status=None if entry.status == Status.APPROVED else entry.status
    )
