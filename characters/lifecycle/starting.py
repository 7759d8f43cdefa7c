"""Starting a character, blank or from an archetype."""

from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse

from characters import limits
from characters.forms import LineField
from characters.games import character_games
from characters.kit.changes import add_to_kit
from characters.kit.things import Item
from characters.models import Character
from characters.saving import create_character
from characters.story import UNNAMED, Story
from rulesapp.engine.builds import Build
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for

BLANK = "blank"


@dataclass(frozen=True, slots=True)
class StartingPoint:
    """A ready-made character to take and change or, with the key `BLANK`, an empty one."""

    key: str
    name: str
    summary: str
    build: Build
    concept: str = ""
    best_skills: tuple[str, ...] = ()
    # These are its ordinary things, one on each line.
    gear: str = ""
    arms: tuple[Item, ...] = ()


def create_from_start(
    start: StartingPoint, name: str, *, ruleset: Ruleset, by: User, owner: User | None
) -> Character:
    """It is a draft. In a campaign its weapons and armor are approved along with it."""
    story = Story(name, concept=start.concept, gear=start.gear)
    build = ruleset.engine.creation.as_draft(rulebook_for(ruleset), start.build)
    with transaction.atomic():
        made = create_character(by=by, owner=owner, ruleset=ruleset, story=story, build=build)
        add_to_kit(made, start.arms)
    return Character.objects.get(pk=made.pk)


def builder_url(character: Character) -> str:
    return reverse("characters:builder", args=[character.pk, "build", "concept"])


class StartForm(forms.Form):
    name = LineField(
        label="Your character's name",
        help_text="You can leave this for later.",
        max_length=limits.NAME,
        required=False,
    )
    start = forms.ChoiceField(
        label="Starting point",
        error_messages={"required": "Choose a starting point."},
    )

    def __init__(self, data: Any, *, ruleset: Ruleset) -> None:
        super().__init__(data)
        self.ruleset = ruleset
        self.book = rulebook_for(ruleset)

        starts = character_games()[ruleset.game].starting_points
        self.starting_points = starts(self.book)
        choices = [(start.key, start.name) for start in self.starting_points]
        cast("forms.ChoiceField", self.fields["start"]).choices = choices

    def save(self, *, by: User, owner: User | None) -> Character:
        start, name = self.cleaned_data["start"], self.cleaned_data["name"]
        chosen = next(each for each in self.starting_points if each.key == start)
        return create_from_start(chosen, name or UNNAMED, ruleset=self.ruleset, by=by, owner=owner)
