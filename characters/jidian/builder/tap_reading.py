"""Reading what a tap asks for. Whether the character may have it is the engine's business."""

from dataclasses import replace
from typing import Any

from django import forms

from characters import limits
from characters.forms import LineField, ProseField, item_version
from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Skill
from rulesapp.jidian.purchases.shop import Shop
from rulesapp.jidian.rulebook import TRAIT_KINDS
from rulesapp.jidian.sheet.budget import level_for_answers
from rulesapp.jidian.sheet.holdings import HELD_KINDS
from rulesapp.jidian.terms import ATTRIBUTES, Kind, SkillRef
from rulesapp.text.names import fold_name, nearest_name, tidy_line

# Ends the value of a list's "something else" option; the box beside the list then says what.
OTHER = "*"
HIGHEST_ASKED = 99


def wording_version(entry: Entry) -> str:
    """What an edit starts from. The level is left out, since its buttons are apart."""
    return item_version(replace(entry, level=0))


class ChoiceFields(forms.Form):
    """A field that is not sent keeps what the character has, so no tap undoes an edit."""

    kind = forms.ChoiceField(
        choices=[(k.value, k.value) for k in (*HELD_KINDS, Kind.EXTRA_HITCHES)]
    )
    key = forms.CharField(required=False, max_length=60)
    level = forms.IntegerField(required=False, min_value=0, max_value=HIGHEST_ASKED)
    detail = LineField(required=False, max_length=limits.DETAIL)
    was = LineField(required=False, max_length=limits.DETAIL)
    note = ProseField(required=False, max_length=limits.NOTE)

    def __init__(self, data: Any, *, shop: Shop) -> None:
        super().__init__(data)
        self.shop = shop
        self.book = shop.book

    def read_choice(self) -> Entry:
        data = self.cleaned_data
        kind, key = data["kind"], self._known_key(data["kind"], data["key"])
        detail = self._detail(kind, key)
        was = data["was"] if kind in TRAIT_KINDS else ""
        self.present = present = self._present(Entry(kind, key, detail, was=was))
        if present and (kind == Kind.SKILL or "detail" not in self.data):
            detail = present.detail
        level = data["level"] if data["level"] is not None else present.level if present else 1
        picks = present.picks if present else ()
        if level and (sent := self._picks(kind, key)) is not None:
            picks = sent
        if level and kind == Kind.BOON and (boon := self.book.catalogue.boons[key]).price_questions:
            level = self._level_for(boon.key, picks)
        # After creation an entry is a line of history, and a note alone is not worth one.
        keeps_note = "note" not in self.data or self.shop.unit == "XP"
        note = present.note if present and keeps_note else data["note"]
        was = was if present and was != detail else ""
        return Entry(kind, key, detail, level, picks, note, was)

    def _present(self, choice: Entry) -> Entry | None:
        slot, sheet = self.book.former_slot(choice), self.shop.sheet
        if held := sheet.held.skills.get(slot) or sheet.held.entries.get(slot):
            return held
        declined = () if sheet.build.finished else sheet.build.creation
        return next((e for e in declined if not e.counts and self.book.slot(e) == slot), None)

    def _known_key(self, kind: str, key: str) -> str:
        if kind == Kind.EXTRA_HITCHES:
            return ""
        if key not in (ATTRIBUTES if kind == Kind.ATTRIBUTE else self.book.catalogue.by_kind[kind]):
            raise forms.ValidationError(f"The rules have no {kind} “{key}”.", code="unknown")
        return key

    def _detail(self, kind: str, key: str) -> str:
        data = self.cleaned_data
        if kind == Kind.SKILL:
            typed, skill = data["detail"], self.book.catalogue.skills[key]
            if skill.specialty == "none" and self._present(Entry(kind, key, typed)):
                return str(typed)  # from when the skill had specialties, so that it can be dropped
            return _read_specialty(
                skill, typed, needed="adding" in self.data and "detail" in self.data
            )
        return self.book.spelled(kind, key, data["detail"]) if kind in TRAIT_KINDS else ""

    def _picks(self, kind: str, key: str) -> tuple[str, ...] | None:
        sent: list[tuple[str, str]] = []
        while f"pick{len(sent)}" in self.data:
            sent.append((self.data[f"pick{len(sent)}"], self.data.get(f"other{len(sent)}", "")))
        if sent and kind == Kind.TALENT:
            chosen = (_read_pick(self.book.catalogue, pick, other) for pick, other in sent if pick)
            return tuple(map(str, chosen))
        if sent and kind == Kind.BOON and self.book.catalogue.boons[key].price_questions:
            return tuple(pick for pick, _ in sent)
        return None

    def _level_for(self, key: str, answers: tuple[str, ...]) -> int:
        boon = self.book.catalogue.boons[key]
        given = dict(enumerate(answers))
        for index, question in enumerate(boon.price_questions):
            if given.get(index) not in dict(question.answers) or len(given) > len(
                boon.price_questions
            ):
                message = f"{boon.name} needs an answer. {question.prompt}"
                raise forms.ValidationError(message, code="detail-missing")
        return level_for_answers(boon, answers)


def _read_specialty(skill: Skill, typed: str, *, needed: bool = False) -> str:
    if needed and not fold_name(typed):
        raise forms.ValidationError(f"Say which kind of {skill.name}.", code="specialty-missing")
    if typed and skill.specialty == "none":
        raise forms.ValidationError(f"{skill.name} has no specialties.", code="unknown")
    if len(typed) > limits.SPECIALTY:
        message = f"A specialty can have {limits.SPECIALTY} characters at most."
        raise forms.ValidationError(message, code="too-long")
    return skill.spelled(typed) if fold_name(typed) else ""


def _read_pick(catalogue: Catalogue, pick: str, other: str) -> SkillRef:
    name, specialty = SkillRef.parse(other if pick == OTHER else pick)
    skill = catalogue.skills.get(name) or catalogue.find(Skill.kind, name)
    if not isinstance(skill, Skill):
        near = nearest_name(name, (known.name for known in catalogue.skills.values()))
        message = f"There is no skill “{name[: limits.NAME]}”." if name else "Name the other skill."
        raise forms.ValidationError(
            f"{message} Did you mean {near}?" if near else message, code="talent-picks"
        )
    return SkillRef(
        skill.key, _read_specialty(skill, tidy_line(other) if specialty == OTHER else specialty)
    )
