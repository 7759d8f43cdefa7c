"""Skills, their specialties, and spheres of Influence."""

from typing import Any

from campaigns.jidian.homebrew.fields import ATTRIBUTE_CHOICES, TAGS
from campaigns.rules.homebrew.fields import (
    ChipsField,
    EntriesField,
    checkbox_field,
    checkboxes_field,
    choice_field,
)
from campaigns.rules.homebrew.forms import AddToListForm, EntryForm
from campaigns.rules.homebrew.parts import Section
from rulesapp.jidian.catalogue.specs import Skill, Sphere
from rulesapp.jidian.reference.skills import DEFENSES, SHARES
from rulesapp.text.names import fold_name

NEEDS_A_SPECIALTY = {
    "none": "It has none",
    "optional": "A player may name one",
    "required": "Each is bought by itself",
}


class SkillForm(EntryForm):
    spec, title, example = Skill, "Skill", "Something to learn and roll"
    SECTIONS = (
        Section("", "name summary"),
        Section(
            "Learning and rolling it",
            "attributes trained_only requires",
            "All skills cost the same, as the house rules say.",
        ),
        Section("Specialties", "specialty specialties unrelated_specialties"),
        Section("In play", "tags defense share", folded=True),
        Section("How players find it", "topic keywords aliases", folded=True),
    )

    attributes = checkboxes_field(
        "Rolled with", ATTRIBUTE_CHOICES, required=True, help_text="With two, the higher counts."
    )
    trained_only = checkbox_field("Can't be rolled without training")
    requires = EntriesField("Needs a level of each of these first", Skill)
    specialty = choice_field("Does it have specialties?", NEEDS_A_SPECIALTY)
    specialties = ChipsField("Specialties on offer", help_text="A player can also name their own.")
    unrelated_specialties = checkbox_field("Knowing one is no help with another")
    tags = checkboxes_field(
        "Sort of skill", TAGS, help_text="Boons and hitches that bear on that sort will bear on it."
    )
    defense = choice_field("Defense that it trains", {"": "None", **DEFENSES}, required=False)
    share = choice_field("To that defense it adds", {k: v.capitalize() for k, v in SHARES.items()})

    def initial_from_stored(self) -> dict[str, Any]:
        return {**self.stored, **(self.stored["defends"] or {})}

    def fields_to_store(self) -> dict[str, Any]:
        fields = super().fields_to_store()
        defends = {name: fields.pop(name) for name in ("defense", "share")}
        offered = set(map(fold_name, fields["specialties"]))
        spellings = self.stored.get("specialty_aliases", {}).items()
        return {
            **fields,
            "defends": defends if defends["defense"] else None,
            "specialty_aliases": {
                alias: name for alias, name in spellings if fold_name(name) in offered
            },
        }


class SpecialtyForm(AddToListForm):
    title, example = "Specialty", "One more on a skill's list"
    list_field = "specialties"

    def has_a_list(self, skill: Skill) -> bool:
        return skill.specialty != "none"


class SphereForm(EntryForm):
    spec, title, example = Sphere, "Sphere", "Somewhere to hold Influence"
    SECTIONS = (
        Section("", "name summary needs_approval"),
        Section("How players find it", "keywords aliases", folded=True),
    )

    needs_approval = checkbox_field("Staff must approve Influence in it")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        del self.fields["topic"]  # A sphere is listed under its boon.
        if self.entry:
            self.fields.pop("name", None)  # Characters hold a sphere by its name.
