"""The percentile game's homebrew forms: one for each sort of skill."""

from typing import Any

from django import forms

from campaigns.rules.homebrew.fields import ChipsField, checkboxes_field, number_field
from campaigns.rules.homebrew.forms import AddToListForm, EntryForm, HomebrewForm
from campaigns.rules.homebrew.parts import Section
from rulesapp.percentile.catalogue.specs import HIGHEST_COST, Skill
from rulesapp.percentile.terms import ATTRIBUTES, TOP_LEVEL, TOP_PERCENT

ATTRIBUTE_CHOICES = {name: name for name in ATTRIBUTES}
TAGS = {
    "combat": "Used in combat, so zero-G changes its checks",
    "close-combat": "Close combat, which a combat suit can hold back",
    "dodge": "Counts as a dodge in zero-G",
    "unseen": "The GM may roll it unseen",
}


class SkillForm(EntryForm):
    spec = Skill
    SECTIONS = (
        Section("", "name summary cost attributes"),
        Section("Where everyone starts", "base base_attributes native_base"),
        Section("In play", "suggestions tags times"),
        Section("How players find it", "topic keywords aliases", folded=True),
    )

    cost = number_field("xp for one raise", 1, HIGHEST_COST)
    attributes = checkboxes_field(
        "Trained with",
        ATTRIBUTE_CHOICES,
        required=True,
        help_text="With two, their average counts.",
    )


class RolledForm(SkillForm):
    title, example = "Skill", "A percentage to roll against"

    base = number_field("At this percentage", 0, TOP_PERCENT, required=False)
    base_attributes = checkboxes_field(
        "Or at an attribute", ATTRIBUTE_CHOICES, help_text="With two, their average counts."
    )
    tags = checkboxes_field("Rules that apply to it", TAGS)

    def initial_from_stored(self) -> dict[str, Any]:
        base = self.stored["base"]
        by_attribute = {"base": None, "base_attributes": base} if isinstance(base, list) else {}
        return {**self.stored, **by_attribute}

    def clean_base_attributes(self) -> list[str]:
        ticked: list[str] = self.cleaned_data["base_attributes"]
        if ticked and self.cleaned_data.get("base"):
            raise forms.ValidationError("Give a percentage or an attribute, and not both.")
        return ticked

    def fields_to_store(self) -> dict[str, Any]:
        fields = super().fields_to_store()
        base = fields.pop("base_attributes") or fields["base"] or 0
        return {**fields, "base": base}


class WeaponGroupForm(RolledForm):
    title, example = "Weapon group", "With specific weapons under it"

    suggestions = ChipsField("Weapons on offer", help_text="A player can also name their own.")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["tags"].initial = ["combat"]

    def fields_to_store(self) -> dict[str, Any]:
        return {**super().fields_to_store(), "specifics": "weapons"}


class KnowledgeForm(SkillForm):
    title, example = "Knowledge skill", f"A level from 0 to {TOP_LEVEL}"

    base = number_field("At this level", 0, TOP_LEVEL, initial=0)
    times = checkboxes_field(
        "Can be rolled as its level times",
        ATTRIBUTE_CHOICES,
        help_text="With none, it is never rolled.",
    )

    def initial_from_stored(self) -> dict[str, Any]:
        return {**self.stored, "times": [each["attribute"] for each in self.stored["multiples"]]}

    def fields_to_store(self) -> dict[str, Any]:
        fields = super().fields_to_store()
        before = {each["attribute"]: each for each in self.stored.get("multiples", ())}
        multiples = [before.get(name, {"attribute": name}) for name in fields.pop("times")]
        return {**fields, "knowledge": True, "multiples": multiples}


class LanguageForm(KnowledgeForm):
    native_base = number_field("A native language, at this level", 0, TOP_LEVEL)
    suggestions = ChipsField("Languages on offer", help_text="A player can also name their own.")


class SuggestionForm(AddToListForm):
    title, example = "Weapon or language", "One more on a skill's list"
    list_field = "suggestions"

    def has_a_list(self, skill: Skill) -> bool:
        return skill.specifics != "none"


def edit_form_for(skill: Skill) -> type[EntryForm]:
    if skill.knowledge:
        return LanguageForm if skill.specifics == "languages" else KnowledgeForm
    return WeaponGroupForm if skill.is_group else RolledForm


ADD_FORMS: dict[str, type[HomebrewForm]] = {
    "skill": RolledForm,
    "knowledge": KnowledgeForm,
    "weapon-group": WeaponGroupForm,
    "specialty": SuggestionForm,
}
