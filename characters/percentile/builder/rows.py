"""The builder's rows, from what the engine says of each attribute and skill."""

from collections import defaultdict
from dataclasses import replace

from characters.forms import fingerprint
from characters.percentile.builder.row_parts import AttributeRow, Growth, Line, Offer, Row
from characters.percentile.sheet_view import is_held, skill_figure
from rulesapp.engine.builds import Entry
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.play import training
from rulesapp.percentile.purchases import creation, experience, misnamed
from rulesapp.percentile.purchases.reversals import undoable_entry
from rulesapp.percentile.sheet.origins import Bought
from rulesapp.percentile.sheet.sheet import Sheet, out_of_range
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.sheet.tally import Record
from rulesapp.percentile.terms import Kind, Regime, SkillRef
from rulesapp.percentile.wording import describe_entry, dice_sum
from rulesapp.text.names import list_in_words


def attribute_row(sheet: Sheet, name: str) -> AttributeRow:
    score, rolled = sheet.attributes[name], sheet.attribute_rolls.get(name)
    skills = (skill for skill in sheet.book.catalogue.skills.values() if not skill.withdrawn)
    based = [s.name for s in skills if isinstance(s.base, tuple) and name in s.base]
    by_roll = creation.rolled_score(sheet, name, rolled) if rolled else score
    problem = out_of_range(sheet, name, score)
    return AttributeRow(
        name=name,
        score=score,
        bases=list_in_words(based) if based else "",
        dice=str(creation.attribute_dice(sheet, name) or ""),
        rolled=dice_sum(rolled) if rolled else "",
        back_to=None if by_roll == score else by_roll,
        problem=problem.message if problem else "",
    )


class Rows:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._undoable = undoable_entry(sheet.build)
        self._history: dict[SkillRef, list[Entry]] = defaultdict(list)
        for entry in sheet.build.history:
            self._history[SkillRef.of(entry)].append(entry)

    def of(self, skill: Skill) -> Row:
        sheet, specifics = self._sheet, self._sheet.specifics(skill.key)
        own = None if skill.specifics == "languages" else sheet.line(SkillRef(skill.key))
        row = Row(
            key=skill.key,
            name=skill.name,
            summary=skill.summary,
            knowledge=skill.knowledge,
            held=is_held(sheet, own) if own else bool(specifics),
            withdrawn=sheet.withdrawal(skill.key) is not None,
            head=self._line(own) if own else None,
            lines=tuple(map(self._line, specifics)),
        )
        if skill.specifics == "none" or row.withdrawn:
            return row
        taken = {line.ref for line in specifics}
        return replace(
            row,
            specific="weapon" if skill.is_group else "language",
            new=self._new(skill),
            suggestions=tuple(n for n in skill.suggestions if SkillRef(skill.key, n) not in taken),
        )

    def _new(self, skill: Skill) -> Line:
        """All weapons of a group start alike, as do all languages."""
        line = self._line(SkillLine(self._sheet, Record(SkillRef(skill.key, "?"))))
        growth = line.growth and replace(line.growth, latest="", undo=None)
        return replace(line, id=f"{skill.key}--new", detail="", growth=growth)

    def _line(self, line: SkillLine) -> Line:
        ref, bought = line.ref, line.bought
        shown = Line(
            id=f"{ref.key}--{fingerprint(ref.folded) if ref.detail else 'own'}",
            name=line.name,
            detail=ref.detail,
            total=skill_figure(line),
            shown=line.shown,
            raises=line.raises,
            native=line.native,
            at_top=line.value.value >= line.skill.top,
            offer=_raise_offer(line),
        )
        if self._sheet.build.finished:
            return replace(shown, growth=self._growth(line))
        return replace(
            shown,
            bought="" if line.skill.knowledge else ", ".join(map(_gain_in_words, bought)),
            refund=bought[-1].price if bought else 0,
            problem=next((each.problem.message for each in bought if each.problem), ""),
        )

    def _growth(self, line: SkillLine) -> Growth:
        sheet, entries, latest = self._sheet, self._history.get(line.ref, []), self._undoable
        courses = {regime: training.plan_course(sheet, line.ref, regime) for regime in Regime}
        warning = courses[Regime.CLASS].warning
        undo = latest if latest and SkillRef.of(latest) == line.ref else None
        shown = undo or next((e for e in reversed(entries) if e.kind != Kind.CHECK), None)
        return Growth(
            xp=line.xp.total,
            regimes=tuple(
                (regime.value, f"{regime.label}: {course.chance}%")
                for regime, course in courses.items()
            ),
            training_warning=warning.message if warning else "",
            has_bonus=sheet.bonus_xp > 0,
            convertible=experience.convertible_xp(sheet, line.ref),
            can_correct=misnamed.can_correct(line),
            latest=describe_entry(sheet.book, shown) if shown else "",
            undo=undo.id if undo else None,
        )


def _raise_offer(line: SkillLine) -> Offer:
    offer, value = line.next_raise, line.value.value
    could_pass = offer.increment is not None and value + offer.increment.high > offer.ceiling
    held_back = could_pass and offer.ceiling < line.skill.top
    return Offer(
        price=offer.price,
        gain=min(sum(offer.kept), offer.ceiling - value) or offer.expected,
        dice=str(offer.dice or ""),
        kept=dice_sum(offer.kept) if offer.kept else "",
        lock=offer.lock.message if offer.lock else "",
        stops_at=offer.ceiling if held_back else None,
        can_spare=held_back and not line.quote(spare_training=True).lock,
    )


def _gain_in_words(raised: Bought) -> str:
    dice = raised.entry.dice
    return f"+{raised.gain}" + (f" (rolled {dice_sum(dice)})" if dice else "")
