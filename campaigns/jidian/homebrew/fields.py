"""The controls that only this game's homebrew forms have."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.rules.homebrew.fields import EntriesField
from rulesapp.jidian.catalogue.effects import LARGEST_BONUS, MOST_LEVELS
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Skill
from rulesapp.jidian.terms import ATTRIBUTES, SkillRef
from rulesapp.text.phrasing import in_words, with_sign

ATTRIBUTE_CHOICES = {name: name for name in ATTRIBUTES}
TAGS = {
    "social": "Social",
    "observation": "Observation",
    "melee": "Melee weapon",
    "unarmed": "Unarmed combat",
    "ranged": "Ranged weapon",
}


class SkillsField(EntriesField):
    """Whole skills, or single specialties such as "Guns: Pistol"."""

    catalogue: Catalogue
    list_id = "every-skill-and-specialty"

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, Skill, **options)

    def suggestions(self) -> Iterator[str]:
        for skill in self.catalogue.skills.values():
            yield skill.name
            yield from (f"{skill.name}: {specialty}" for specialty in skill.specialties)

    def shown_name(self, stored: str) -> str:
        return self.catalogue.skill_name(SkillRef.parse(stored))

    def stored_value(self, text: str) -> str:
        name, specialty = SkillRef.parse(text)
        key = self.find_entry(name).key
        return str(SkillRef(key, self.catalogue.skills[key].spelled(specialty)))


class LevelsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return in_words(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        message = "Write the levels as numbers, such as 2, 3."
        level = forms.IntegerField(
            min_value=1, max_value=MOST_LEVELS, error_messages={"invalid": message}
        )
        parts = re.findall(r"[^\s,;]+", super().clean(value))
        return list(dict.fromkeys(level.clean(part) or 0 for part in parts))


def amount_field(label: str, *, allow_zero: bool = False) -> forms.TypedChoiceField:
    """This is a list to choose from, since some phones' number pads have no minus sign."""
    amounts = [n for n in range(LARGEST_BONUS, -LARGEST_BONUS - 1, -1) if n or allow_zero]
    choices = [(n, with_sign(n)) for n in amounts]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=int(not allow_zero)
    )
