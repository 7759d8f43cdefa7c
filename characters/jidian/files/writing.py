"""A Ji Dian character as the keys of a file."""

from characters.files.carried import carried_over_values
from characters.files.checked import Makers, Play
from characters.files.games import Values
from characters.files.shape import FORMAT
from characters.files.validation import Unreadable, validate_values
from characters.files.writing import (
    labels_of,
    reversal_values,
    stamp_values,
    waiver_values,
    without_blanks,
)
from characters.jidian.files.play import play_values
from characters.jidian.files.reading import judge_document
from characters.jidian.files.shape import Document
from rulesapp.engine.builds import Entry, Source, Status
from rulesapp.engine.refunds import refunded_thing
from rulesapp.engine.replaying import Action, Step
from rulesapp.homebrew.needed import needed_homebrew
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.purchases.levelling import STEPPED
from rulesapp.jidian.replay.steps import Aim, step_for, steps_of
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.holdings import Holdings, picked_skills
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import ATTRIBUTES, Kind


def file_values(sheet: Sheet, makers: Makers, play: Play) -> Values:
    """The file says “rules_changed”, and gives every price, only if it needs to."""
    if not _may_conflict(sheet):
        plain = _Writer(sheet, makers, rules_changed=False).file_values(play)
        if _reads_back(plain, sheet):
            return plain
    return longest_file_values(sheet, makers, play)


def longest_file_values(sheet: Sheet, makers: Makers, play: Play) -> Values:
    return _Writer(sheet, makers, rules_changed=True).file_values(play)


def _may_conflict(sheet: Sheet) -> bool:
    """Whether what was legal when it was bought might not be under today's rules."""
    homebrew = sheet.book.catalogue.homebrew and needed_homebrew(sheet.book, sheet.build)
    return sheet.build.finished and bool(homebrew or sheet.notices)


def _reads_back(values: Values, sheet: Sheet) -> bool:
    """Rules that were changed and then taken back may have left no other trace."""
    heading = {"format": FORMAT, "game": sheet.book.game, "name": "Any"}
    try:
        again = judge_document(validate_values(Document, heading | values), sheet.book.catalogue)
    except Unreadable:
        return False
    return not (again.problems if sheet.build.finished else again.history_problems)


class _Writer:
    def __init__(self, sheet: Sheet, makers: Makers, *, rules_changed: bool) -> None:
        self.sheet, self.book, self.build, self.makers = sheet, sheet.book, sheet.build, makers
        under = self.build.created_under
        self.creation_rules = self.book.rules if under is None else HouseRules.model_validate(under)
        first_book = Rulebook(self.book.catalogue, self.creation_rules)
        self.created = Holdings.created(first_book, self.build.creation)
        self.rules_changed = rules_changed
        self.has_waivers = any(entry.kind == Kind.WAIVER for entry in self.build.history)
        self.labels = labels_of(self.build.history)

    def file_values(self, play: Play) -> Values:
        rules, changed = self.book.rules, self.creation_rules != self.book.rules
        attributes, skills = self._choices_of(Kind.ATTRIBUTE), self._choices_of(Kind.SKILL)
        return without_blanks(
            house_rules=rules.model_dump(mode="json"),
            created_under=self.creation_rules.model_dump(mode="json") if changed else None,
            rules_changed=self.rules_changed or None,
            finished=self.build.finished,
            attributes=dict.fromkeys(ATTRIBUTES, 0) | self._levels_by_name(attributes),
            skills=self._levels_by_name(skills),
            boons=list(map(self._choice_values, self._choices_of(Kind.BOON))),
            hitches=list(map(self._choice_values, self._choices_of(Kind.HITCH))),
            extra_hitches_for_story=self.sheet.cp.keeps_extra_hitches or None,
            talent_groups=list(map(self._choice_values, self._choices_of(Kind.TALENT))),
            records=without_blanks(
                attributes=self._records_by_name(attributes), skills=self._records_by_name(skills)
            ),
            history=list(map(self._step_values, steps_of(self.build))),
            wishes=[self._step_values(step_for(wish)) for wish in self.build.wishes],
            **play_values(play, self.book.catalogue),
        )

    def _choices_of(self, kind: Kind) -> list[Entry]:
        # An attribute or skill is a bare number, with no room to say that it was declined.
        entries = (e for e in self.build.creation if e.counts or e.kind not in STEPPED)
        return [entry for entry in entries if entry.kind == kind]

    def _levels_by_name(self, entries: list[Entry]) -> Values:
        return {self.book.name(entry): entry.level for entry in entries}

    def _records_by_name(self, entries: list[Entry]) -> Values:
        """A price is left out if the house rules already say it."""
        records = {}
        for entry in sorted(entries, key=self.book.slot):
            is_usual = entry.paid == cp_price(self.created, entry) and not self.rules_changed
            record = without_blanks(paid=None if is_usual else entry.paid, note=entry.note)
            records[self.book.name(entry)] = record | stamp_values(entry, self.makers)
        return without_blanks(**records)

    def _choice_values(self, entry: Entry) -> Values:
        return (
            self._trait_values(entry) | _price_and_status(entry) | stamp_values(entry, self.makers)
        )

    def _trait_values(self, entry: Entry) -> Values:
        catalogue = self.book.catalogue
        picks = list(entry.picks)
        if entry.kind == Kind.TALENT:
            picks = list(map(catalogue.skill_name, picked_skills(entry)))
        return without_blanks(
            name=catalogue.by_kind[entry.kind][entry.key].name,
            level=None if entry.level == 1 else entry.level,
            detail=entry.detail,
            picks=picks,
            note=entry.note,
        )

    def _step_values(self, step: Step) -> Values:
        extras = without_blanks(forfeited=step.forfeited, id=self.labels.get(step.entry.id))
        return self._action_values(step) | extras | stamp_values(step.entry, self.makers)

    def _action_values(self, step: Step) -> Values:
        entry = step.entry
        match step.action:
            case Action.REVERSE:
                return reversal_values(entry, self.labels)
            case Action.CARRY_OVER:
                return carried_over_values(entry) | without_blanks(note=entry.note)
            case Action.AWARD:
                return without_blanks(award=step.amount, note=entry.note)
            case Action.REFUND:
                thing = refunded_thing(entry)
                what = {"refund": step.amount, "for": self.book.name(thing), "kind": thing.kind}
                return what | without_blanks(cp=entry.level or None, note=entry.note)
            case Action.WAIVE:
                return waiver_values(entry) | without_blanks(note=entry.note)
            case Action.SET_OPENING_POOL:
                return without_blanks(opening_pool=step.amount, note=entry.note)
            case Action.END_CREATION:
                return without_blanks(end_creation=True, note=entry.note)
        source = None if entry.source == Source.CHOSEN else entry.source
        extras = _price_and_status(entry) | without_blanks(source=source, was=entry.was)
        return self._change_values(step) | extras

    def _replaces_value(self, entry: Entry) -> Values:
        if entry.replaces is None or not (self.rules_changed or self.has_waivers):
            return {}
        return {"replaces": entry.replaces and self.book.name(Entry(entry.kind, entry.replaces))}

    def _change_values(self, step: Step) -> Values:
        entry = step.entry
        if entry.kind in STEPPED:
            return {"raise": self.book.name(entry)} | without_blanks(
                to=entry.level, note=entry.note
            )
        thing = self._trait_values(entry)
        if entry.kind == Kind.TALENT:
            return {"talent_group": thing}
        if step.action != Aim.LOSE:
            return {"boon" if entry.kind == Kind.BOON else "hitch": thing} | self._replaces_value(
                entry
            )
        del thing["level"]
        return {"revoke" if entry.kind == Kind.BOON else "buy_off": thing}


def _price_and_status(entry: Entry) -> Values:
    status = None if entry.status == Status.APPROVED else entry.status
    return without_blanks(paid=entry.paid, status=status)
