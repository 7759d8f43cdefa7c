"""Starting a character, blank or from an archetype."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.urls import reverse

from characters import limits
from characters.forms import LineField, OnceForm
from characters.jidian.archetypes import Archetype, archetypes
from characters.models import Character
from characters.saving import create
from characters.story import Story
from rulesapp.jidian import creation
from rulesapp.jidian.sheet import evaluate
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for

BLANK = "blank"
UNNAMED = "Unnamed traveller"
BEST_SKILLS_SHOWN = 3


def builder_url(character: Character, tab: str = "concept") -> str:
    return reverse("characters:builder", args=[character.pk, "build", tab])


class StartForm(OnceForm):
    name = LineField(
        label="Your character's name",
        help_text="You can leave this for later.",
        max_length=limits.NAME,
        required=False,
    )
    start = forms.ChoiceField(
        label="Starting point",
        choices=lambda: [(key, key) for key in (BLANK, *archetypes())],
        error_messages={"required": "Choose a starting point."},
    )

    def __init__(self, data: Any, *, ruleset: Ruleset) -> None:
        super().__init__(data)
        self.ruleset = ruleset
        self.book = rulebook_for(ruleset)

    def starting_points(self) -> list[tuple[Archetype, list[str]]]:
        return [(archetype, self._best_skills(archetype)) for archetype in archetypes().values()]

    def _best_skills(self, archetype: Archetype) -> list[str]:
        skills = self.book.catalogue.skills
        lines = (
            s for s in evaluate(self.book, archetype.build).skills if not skills[s.ref.key].free
        )
        totals = [(line.total.value, line.name) for line in lines if line.total and line.level]
        best = sorted(totals, key=lambda pair: -pair[0])[:BEST_SKILLS_SHOWN]
        return [f"{name} {total}" for total, name in best]

    def save(self, *, by: User, owner: User | None) -> Character:
        start, name = self.cleaned_data["start"], self.cleaned_data["name"]
        archetype = archetypes().get(start)
        return create(
            by=by,
            owner=owner,
            ruleset=self.ruleset,
            story=Story(name or UNNAMED, concept=archetype.concept if archetype else ""),
            build=creation.as_draft(self.book, archetype.build if archetype else creation.blank()),
            pk=self.new_id(by, start, name),
        )
