"""A card is one check as the page's script receives it, with every chance worked out already."""

from collections.abc import Iterator
from typing import Any

from characters.percentile.sheet_view import is_held
from rulesapp.engine.days import Day
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play.attempts import Attempt, prepare_attempt
from rulesapp.percentile.play.chances import Chance
from rulesapp.percentile.play.checks import earned_on
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import Difficulty, Outcome, SkillRef

Data = dict[str, Any]
RARE_OUTCOMES = (Outcome.PERFECT, Outcome.SPECIAL, Outcome.FUMBLE)
# Every weapon that a character has never touched has the same chance, so any name will do.
UNTOUCHED = "any other weapon"


class CheckCards:
    def __init__(self, sheet: Sheet, day: Day) -> None:
        self._sheet, self._day = sheet, day
        # A few tables serve all the cards, which refer to them by number.
        self.tables: list[Data] = []
        self._table_numbers: dict[tuple[int, Difficulty | None], int] = {}
        self.cards = list(self._all_cards())

    def _all_cards(self) -> Iterator[Data]:
        sheet = self._sheet
        for line in sheet.skills:
            held = is_held(sheet, line) or line.is_weapon
            if sheet.chances(line.ref) and (held or not line.skill.withdrawn):
                yield self._card("skill", line) | {"trained": held}
                if line.skill.is_group and not line.is_weapon:
                    yield from self._unused_weapon_cards(line)

    def _unused_weapon_cards(self, group: SkillLine) -> Iterator[Data]:
        sheet, key = self._sheet, group.ref.key
        held = {line.ref for line in sheet.specifics(key)}
        for ref in (SkillRef(key, name) for name in group.skill.suggestions):
            if ref not in held:
                yield self._card("weapon", sheet.line(ref))
        other = self._card("weapon", sheet.line(SkillRef(key, UNTOUCHED)))
        yield other | {"weapon": "", "is_other_weapon": True}

    def _card(self, kind: str, line: SkillLine) -> Data:
        chances = self._sheet.chances(line.ref)
        has_had_its_xp = earned_on(self._sheet, line.ref, self._day)
        asides = (f"{line.xp.total} xp" if line.xp.total else "", "✓ today" * has_had_its_xp)
        return {
            "id": f"{kind}:{line.ref.key}:{line.ref.folded}",
            "name": line.name,
            "words": " ".join((line.name, *line.skill.aliases, *line.skill.keywords)),
            "aside": " · ".join(filter(None, asides)),
            "total": chances[0].total.value,
            "skill": line.ref.key,
            "weapon": line.ref.detail,
            "hint": _card_hint(line),
            "ways": [self._way_data(line, chance) for chance in chances],
        }

    def _way_data(self, line: SkillLine, chance: Chance) -> Data:
        eases = range(chance.most_ease + 1)
        return {
            "way": chance.way,
            "label": chance.label or "as usual",
            "xp": self._xp_note(chance.ref, line),
            "eases": [self._ease_data(line.ref, chance, ease) for ease in eases],
        }

    def _ease_data(self, ref: SkillRef, chance: Chance, ease: int) -> Data:
        terms: Data = {"way": chance.way, "ease": ease}
        usual = prepare_attempt(self._sheet, ref, **terms)
        data: Data = {"total": usual.skill.value, "reasons": usual.skill.reasons}
        data["table"] = self._table_number(ref, usual, terms)
        if not chance.is_combat or self._sheet.zero_g is None:
            return data
        terms["zero_g"] = True
        try:
            adrift = prepare_attempt(self._sheet, ref, **terms)
        except Refused as refused:
            return data | {"zero_g": {"label": "impossible", "why_not": str(refused)}}
        label = f"{adrift.zero_g.label} as well" if adrift.zero_g else "no change"
        return data | {"zero_g": {"label": label, "table": self._table_number(ref, adrift, terms)}}

    def _table_number(self, ref: SkillRef, normal: Attempt, terms: Data) -> int:
        key = normal.skill.value, normal.zero_g
        if key not in self._table_numbers:
            self._table_numbers[key] = len(self.tables)
            attempts = (prepare_attempt(self._sheet, ref, each, **terms) for each in Difficulty)
            self.tables.append({each.difficulty: _odds_data(each) for each in attempts})
        return self._table_numbers[key]

    def _xp_note(self, ref: SkillRef, picked: SkillLine) -> str:
        earner = self._sheet.line(ref)
        if earner.skill.knowledge:
            return "A knowledge skill earns no xp from checks."
        whose = "" if ref == picked.ref else f" for {earner.name}"
        if earned_on(self._sheet, ref, self._day):
            return f"Only a perfect earns more xp today{whose}."
        return f"Today's first success earns xp{whose}."


def _card_hint(line: SkillLine) -> str:
    if "unseen" in line.skill.tags:
        return "The GM may want to roll this one for you, unseen."
    if line.skill.is_group and not line.is_weapon:
        return "This is the group alone. Find the weapon by name to add its own skill."
    return ""


def _odds_data(attempt: Attempt) -> Data:
    odds = attempt.odds
    rare = ", ".join(f"{outcome} {float(odds[outcome] * 100):g}%" for outcome in RARE_OUTCOMES)
    return {"chance": attempt.chance, "succeeds": attempt.succeeds, "rare": rare.capitalize()}
