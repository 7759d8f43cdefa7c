"""Boons and hitches."""

from typing import Any

from campaigns.jidian.homebrew.effects import FOR_BOONS, FOR_HITCHES
from campaigns.rules.homebrew.fields import (
    ChipsField,
    checkbox_field,
    choice_field,
    line_field,
    number_field,
)
from campaigns.rules.homebrew.forms import EntryForm
from campaigns.rules.homebrew.parts import JsonObjectForm, RowsSpec, Section
from rulesapp.catalogue.entries import Place
from rulesapp.catalogue.spec import LONGEST_LABEL, LONGEST_PHRASE
from rulesapp.jidian.catalogue.effects import HIGHEST_CP, MOST_LEVELS
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import MOST_EFFECTS, MOST_GRANTED, Boon, Hitch

NEW_FAMILY = "*"
DOWNTIME_GRANTS = {
    "": "Nothing",
    "action": "More personal actions",
    "question": "Questions, like a Contact",
    "errand": "Errands, like an Ally",
    "point": "Points for each level, like Influence",
}


class LevelForm(JsonObjectForm):
    title = "Level"

    cp = number_field("CP", 0, HIGHEST_CP)
    label = line_field("Name, if any", LONGEST_LABEL, required=False)


LEVELS = RowsSpec({"": LevelForm}, "Add a level", MOST_LEVELS, in_a_new_entry=1)


def _trait_sections(price: str) -> tuple[Section, ...]:
    return (
        Section("", "name summary"),
        Section("Price", "levels", price),
        Section(
            "What it does",
            "effects",
            "Hitchpost applies these by itself. With none, it is there for the story.",
        ),
        Section("For staff", "needs_approval staff_priced plot_hook"),
        Section("Ask the player something", "prompt choices spheres repeatable", folded=True),
        Section("In each downtime", "downtime_gives downtime_amount", folded=True),
        Section("Family", "family", folded=True),
        Section("How players find it", "topic keywords aliases", folded=True),
    )


class TraitForm(EntryForm):
    FIELDS_IN_SUMMARY = ("effects",)

    catalogue: Catalogue

    needs_approval = checkbox_field("Staff must approve it")
    staff_priced = checkbox_field("Staff may set the level as they approve")
    plot_hook = checkbox_field("List it as a plot hook before each game")
    prompt = line_field(
        "Question", LONGEST_PHRASE, required=False, help_text="Such as “Who owes you?”"
    )
    choices = ChipsField("Answers to choose from", help_text="With none, they type their own.")
    spheres = checkbox_field("The answer is a sphere of Influence")
    repeatable = checkbox_field("Can be taken again, with another answer")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        members: dict[str, list[str]] = {}
        for trait in (*self.catalogue.boons.values(), *self.catalogue.hitches.values()):
            members.setdefault(trait.family, []).append(trait.name)
        families = {
            family: f"{family.capitalize()}: {', '.join(names[:3])}{'…' * (len(names) > 3)}"
            for family, names in sorted(members.items())
            if family
        }
        self.fields["family"] = choice_field(
            "Family",
            {"": "None", **families, NEW_FAMILY: "A new one, named after this"},
            help_text="A character can hold only one boon or hitch of a family.",
            required=False,
        )

    def initial_from_stored(self) -> dict[str, Any]:
        return {**self.stored, **(self.stored["detail"] or {})}

    def fields_to_store(self) -> dict[str, Any]:
        fields = super().fields_to_store()
        detail = {name: fields.pop(name) for name in ("prompt", "choices", "spheres")}
        if fields["family"] == NEW_FAMILY:
            fields["family"] = fields["name"].lower()[:LONGEST_LABEL].strip()
        return {**fields, "detail": detail if any(detail.values()) else None}

    def add_error_at(self, place: Place, cause: str) -> None:
        super().add_error_at(("prompt",) if place == ("detail",) else place, cause)


class BoonForm(TraitForm):
    spec, title, example = Boon, "Boon", "An advantage, bought with CP"
    SECTIONS = _trait_sections("The whole cost at each level, not the step from the one before.")
    ROWS = {"levels": LEVELS, "effects": RowsSpec(FOR_BOONS, "Add an effect", MOST_EFFECTS)}

    downtime_gives = choice_field("It gives", DOWNTIME_GRANTS, required=False)
    downtime_amount = number_field("How many", 1, MOST_GRANTED, required=False, initial=1)

    def initial_from_stored(self) -> dict[str, Any]:
        grant = {f"downtime_{name}": v for name, v in (self.stored["downtime"] or {}).items()}
        return super().initial_from_stored() | grant

    def fields_to_store(self) -> dict[str, Any]:
        fields = super().fields_to_store()
        gives, amount = fields.pop("downtime_gives"), fields.pop("downtime_amount")
        return {**fields, "downtime": {"gives": gives, "amount": amount or 1} if gives else None}


class HitchForm(TraitForm):
    spec, title, example = Hitch, "Hitch", "A flaw that gives CP"
    SECTIONS = _trait_sections("All that it gives at each level, not the step from the one before.")
    ROWS = {"levels": LEVELS, "effects": RowsSpec(FOR_HITCHES, "Add an effect", MOST_EFFECTS)}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["needs_approval"].initial = Hitch.model_fields["needs_approval"].default
