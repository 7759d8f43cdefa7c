"""The percentile game's rows, from what the engine says of each skill."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import accumulate

from characters.builder import rows
from characters.builder.rows import Button, Dot, Dots, Lock, Place, Row, Tag
from characters.percentile.builder.details import (
    Details,
    line_for_a_new_specific,
    line_of,
    next_offer,
)
from characters.percentile.builder.forms import level_prices_as_text
from characters.percentile.sheet_view import is_held, skill_figure
from characters.sheet.rules import Ref
from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Refused
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import Kind, SkillRef
from rulesapp.text.phrasing import MINUS

# A skill's `specifics` decide which step it is on.
STEP_OF_SPECIFICS = {"none": "skills", "weapons": "weapons", "languages": "languages"}
TOO_DEAR = Lock("Not enough xp for what is faded.", is_shared=True)
UNEARNED = Lock("Each raise needs xp of that skill's own.", is_shared=True)


class Rows(rows.Rows):
    def __init__(self, sheet: Sheet, downtime_url: str) -> None:
        super().__init__()
        self._sheet, self._skills = sheet, sheet.book.catalogue.skills
        self._downtime_url = downtime_url

    @property
    def attributes(self) -> Mapping[str, int]:
        return self._sheet.attributes

    def held(self, step: str) -> list[Ref]:
        sheet = self._sheet
        lines = (line for line in sheet.skills if STEP_OF_SPECIFICS[line.skill.specifics] == step)
        return [_ref_of(line.ref) for line in lines if is_held(sheet, line)]

    def offered(self, step: str) -> list[Named]:
        skills = (s for s in self._skills.values() if STEP_OF_SPECIFICS[s.specifics] == step)
        return [skill for skill in skills if not self._sheet.withdrawal(skill.key)]

    def refs_under(self, spec: Named) -> list[Ref]:
        skill, own = self._skills[spec.key], Ref(spec.kind, spec.key)
        names = skill.suggestions if skill.specifics == "languages" else ()
        return [*(own._replace(detail=name) for name in names), own]

    def ref_of(self, entry: Entry) -> Ref | None:
        return None if entry.kind == Kind.ATTRIBUTE else _ref_of(SkillRef.of(entry))

    def favoured(self, step: str) -> Iterable[tuple[str, list[Ref]]]:
        for ref in self.held("weapons") if step == "weapons" else ():
            if not ref.detail and not self._sheet.specifics(ref.key):
                group = self._skills[ref.key]
                weapons = [ref._replace(detail=name) for name in group.suggestions]
                yield f"Your {group.name} adds to", weapons

    def entry_details(self, ref: Ref) -> Details:
        if (row := self.row(ref)) is None:
            return Details()
        sheet, skill = self._sheet, self._skills[ref.key]
        line, is_open = self._line(ref), not sheet.withdrawal(ref.key)
        # The forms under the row take the place of a button that only leads to them.
        row = replace(row, buttons=tuple(button for button in row.buttons if button.name))
        details = Details(
            key=skill.key,
            name=skill.name,
            knowledge=skill.knowledge,
            row=row.fragment(Place.ENTRY) if line else None,
            line=line_of(sheet, line) if line and is_open else None,
            suggestions=skill.suggestions,
            noun="weapon" if skill.is_group else "language",
            downtime_url=self._downtime_url,
        )
        if ref.detail or skill.specifics == "none":
            return replace(details, parent=ref._replace(detail="") if ref.detail else None)
        names = [each.ref.detail for each in sheet.specifics(ref.key)]
        names += skill.suggestions if is_open and skill.is_group else ()
        specifics = self.rows(ref._replace(detail=name) for name in dict.fromkeys(names))
        return replace(
            details,
            specifics=tuple(each.fragment(Place.ENTRY) for each in specifics),
            new=line_for_a_new_specific(sheet, skill) if is_open else None,
        )

    def _line(self, ref: Ref) -> SkillLine | None:
        """Language has no line of its own, and an address may name any nonsense."""
        try:
            return self._sheet.line(SkillRef(ref.key, ref.detail))
        except Refused:
            return None

    def _make_row(self, ref: Ref) -> Row | None:
        if ref.kind != Skill.kind or (skill := self._skills.get(ref.key)) is None:
            return None
        if (line := self._line(ref)) is None:
            name, button = "Another language", Button("Name it…", "Name another language")
            return None if ref.detail else Row(ref, name, skill.summary, (), buttons=(button,))
        sheet, fields = self._sheet, {"skill": ref.key, "detail": ref.detail}
        marks = {
            Tag("native"): line.native,
            Tag("withdrawn"): sheet.withdrawal(ref.key),
            Tag(f"{line.xp.total} xp to spend", "waiting"): line.xp.total,
        }
        row = Row(
            ref=ref,
            name=line.ref.detail if skill.specifics == "languages" else line.name,
            summary="" if ref.detail else skill.summary,
            fields=(*fields.items(), ("raises", str(line.raises))),
            is_held=is_held(sheet, line) and (not ref.detail or _is_touched(sheet, line)),
            total=skill_figure(line),
            shows_total=not skill.knowledge,
            tags=tuple(filter(marks.get, marks)),
            lock=self._lock(line),
        )
        if skill.knowledge and row.is_held:
            return replace(row, fields=(*row.fields, ("do", "set-level")), dots=self._dots(line))
        if sheet.build.finished:
            label = "Train" if line.next_raise.lock else "Raise"
            return replace(row, buttons=(Button(f"{label}…", f"{label} {line.name}"),))
        return self._with_steppers(row, line)

    def _lock(self, line: SkillLine) -> Lock | None:
        problem = line.next_raise.lock
        if problem is None or line.value.value >= line.skill.top:
            return None
        if problem.code != "xp-overspent":
            return Lock(problem.message)
        return UNEARNED if self._sheet.build.finished else TOO_DEAR

    def _dots(self, line: SkillLine) -> Dots:
        sheet, level = self._sheet, line.value.value
        funds = line.xp.total if sheet.build.finished else sheet.initial.left
        prices = accumulate(sheet.book.price(line.ref, n) for n in range(level, line.skill.top))
        held = (Dot(n) for n in range(1, level + 1))
        above = (Dot(n, f"{xp} xp", xp > funds) for n, xp in enumerate(prices, level + 1))
        can_empty = not sheet.build.finished and line.raises == level
        return Dots(level, (*held, *above), level_prices_as_text(sheet, line.ref), can_empty)

    def _with_steppers(self, row: Row, line: SkillLine) -> Row:
        offer, shown, total = next_offer(line), line.skill.shown, line.total.value
        after, price = shown(total + offer.gain), f"{offer.price} xp"
        change = f"Level {total} → {total + 1}" if line.skill.knowledge else f"{total}% → {after}"
        buttons = []
        if line.skill.specifics == "languages":
            buttons.append(Button("Native", f"Add {row.name} as native", "do", "native", "free"))
        if line.bought:
            last = line.bought[-1]
            spoken = f"Take back a raise of {line.name}, and get {last.price} xp"
            lower = shown(total - last.gain)
            buttons.append(Button(MINUS, spoken, "do", "take-back", total_after=lower))
        if offer.gain and not self._sheet.withdrawal(line.ref.key):
            label = f"+{offer.gain}" if line.raises else "Add"
            spoken = f"Raise {line.name} to {after}, for {price}"
            total_after = after if line.raises else ""
            buttons.append(
                Button(label, spoken, "do", "raise", price, bool(offer.lock), "", total_after)
            )
        return replace(
            row,
            fields=(*row.fields, ("price", str(offer.price))),
            buttons=tuple(buttons),
            change="" if row.is_held else change,
        )


def _ref_of(ref: SkillRef) -> Ref:
    return Ref(Skill.kind, ref.key, ref.detail)


def _is_touched(sheet: Sheet, line: SkillLine) -> bool:
    return any(each.ref == line.ref for each in sheet.specifics(line.ref.key))
