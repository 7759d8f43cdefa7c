"""Weapons and armor: their forms, and their numbers in words."""

from typing import Any

from django import forms

from characters.forms import LineField
from characters.kit.forms import ItemForm
from characters.kit.things import Item
from rulesapp.jidian.play import kit
from rulesapp.jidian.play.modifiers import FIGHTING
from rulesapp.jidian.play.rolls import ways_to_use
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import SkillRef
from rulesapp.text.phrasing import MINUS, with_minus_sign


class WeaponForm(ItemForm):
    KIND = "weapon"

    name = LineField(label="Name", max_length=kit.LONGEST_NAME)
    skill = forms.Field()
    rating = forms.IntegerField(
        label="Damage number", min_value=kit.LOWEST_RATING, max_value=kit.HIGHEST_RATING
    )
    adds_might = forms.BooleanField(
        label="Add my Might to it", required=False, help_text="Yes for a blade, no for a gun."
    )

    def __init__(
        self, data: Any, *, sheet: Sheet, item: Item | None = None, **options: Any
    ) -> None:
        super().__init__(data, sheet=sheet, item=item, **options)
        skills = _weapon_skills(sheet)
        if item and item["skill"] not in skills:
            # It came from a file or from another character, or has since left the sheet.
            name = _skill_name(sheet.book, kit.Weapon.model_validate(item).skill)
            skills = {item["skill"]: name} | skills
        choices = [("", "Choose one"), *skills.items()]
        self.fields["skill"] = forms.ChoiceField(label="Skill", choices=choices)


class ArmorForm(ItemForm):
    KIND = "armor"

    name = LineField(label="Name", max_length=kit.LONGEST_NAME)
    rating = forms.IntegerField(label="Protection", min_value=0, max_value=kit.HIGHEST_RATING)
    worn = forms.BooleanField(label="Worn now", required=False, initial=True)


def item_numbers(book: Rulebook, stored: Item) -> str:
    item = kit.ITEM.validate_python(stored)
    if isinstance(item, kit.Armor):
        return f"armor +{item.rating}, {'worn' if item.worn else 'not worn'}"
    damage = with_minus_sign(item.rating)
    if item.adds_might:
        damage = f"Might {MINUS if item.rating < 0 else '+'} {abs(item.rating)}"
    return f"{_skill_name(book, item.skill)}, damage {damage}"


def _weapon_skills(sheet: Sheet) -> dict[str, str]:
    """Return the fighting skills' names by reference, with the trained ones first."""
    catalogue = sheet.book.catalogue
    skills = (s for s in catalogue.skills.values() if not FIGHTING.isdisjoint(s.tags))
    lines = [sheet.rolls.line(ref) for skill in skills for ref in ways_to_use(sheet, skill)]
    return {str(line.ref): line.name for line in sorted(lines, key=lambda line: not line.level)}


def _skill_name(book: Rulebook, skill: SkillRef) -> str:
    if skill.key in book.catalogue.skills:
        return book.catalogue.skill_name(skill)
    return str(SkillRef(skill.key.replace("-", " ").title(), skill.specialty))
