"""Reads the roster's address: its filters, its columns and its order."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, partial
from itertools import groupby
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from campaigns.cast import ARCHIVED, NPC, UNCLAIMED, CastLine, list_cast
from campaigns.games import campaign_games
from campaigns.models import Member
from campaigns.review.queue import KINDS
from campaigns.roster.asking import Answer, who_has
from campaigns.roster.columns import KIT, MATCHES, Column, optional_columns, usual_columns
from campaigns.roster.facts import SECRETS, Facts
from characters.forms import LineField
from characters.models import State
from rulesapp.reference.views import LONGEST_QUERY
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.name_search import find_by_name

# No more fit across a laptop's screen.
MOST_CHOSEN_COLUMNS = 8
# For more than this, reading the whole cast is quicker than naming each character.
FEW_LINES = 250
IN_PLAY, ANYTHING, PLAYERS = "in_play", "anything", "players"
NO_SUCH_CHOICE = {"invalid_choice": "There is no “%(value)s”, so it is left out."}


def passes_filters(line: CastLine, asked: Mapping[str, Any]) -> bool:
    """The charts count with this too, so that a count and the list that it leads to agree."""
    state, keeper = asked.get("state"), asked.get("keeper")
    if state and not (line.is_in_play if state == IN_PLAY else line.state == state):
        return False
    return not keeper or (line.keeper != NPC if keeper == PLAYERS else line.keeper == keeper)


def _choice(label: str, choices: Iterable[tuple[str, str]] = ()) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=list(choices), required=False, error_messages=NO_SUCH_CHOICE
    )


class RosterForm(forms.Form):
    """A part of the address that is wrong is reported and left out, and the rest still holds."""

    has = LineField(label="Who has…", required=False, max_length=LONGEST_QUERY)
    name = LineField(label="Name", required=False, max_length=LONGEST_QUERY)
    state = _choice(
        "State", [("", "Any"), (IN_PLAY, "In play"), *State.choices, (ARCHIVED, "Archived")]
    )
    waits = _choice("Waiting for")
    keeper = _choice(
        "Whose",
        [("", "Anyone's"), (PLAYERS, "Players'"), (UNCLAIMED, "Unclaimed"), (NPC, "NPCs")],
    )
    # The charts link here with the key of one trait.
    holds = _choice("Has")
    column = forms.Field(label="Columns", required=False, widget=forms.MultipleHiddenInput)
    sort = forms.CharField(required=False)

    def __init__(self, data: QueryDict, *, member: Member) -> None:
        super().__init__(data, auto_id="%s", label_suffix="")
        self._member, campaign = member, member.campaign
        self._engine, game = campaign.engine, campaign_games()[campaign.ruleset.game]
        self._catalogue = rulebook_for(campaign.ruleset).catalogue
        self._traits = game.traits_in(self._catalogue)
        self._optional = optional_columns(campaign.ruleset, self._traits)
        self._query_type = game.roster_query
        self.example = game.roster_query.example
        self.column_faults: list[str] = []
        waits = [
            ("", "Waiting or not"),
            (ANYTHING, "Anything"),
            *((k.key, k.tag.capitalize()) for k in KINDS),
        ]
        waits += [(SECRETS, "Secrets to settle")] if self._engine.secrets else []
        self._choice_field("waits").choices = waits
        self._choice_field("holds").choices = [(trait.key, trait.name) for trait in self._traits]
        self.full_clean()

    def _choice_field(self, name: str) -> forms.ChoiceField:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        return field

    def clean_column(self) -> list[str]:
        asked = list(dict.fromkeys(filter(None, self.cleaned_data["column"] or ())))
        known = [key for key in asked if key in self._optional]
        if len(known) < len(asked):
            self.column_faults.append("A column that these rules don't have is left out.")
        if len(known) > MOST_CHOSEN_COLUMNS:
            self.column_faults.append(
                f"{MOST_CHOSEN_COLUMNS} columns can be added. Remove one first."
            )
        return known[:MOST_CHOSEN_COLUMNS]

    @cached_property
    def answer(self) -> Answer | None:
        text = self.cleaned_data.get("has")
        return who_has(self._member, text) if text else None

    @property
    def faults(self) -> list[str]:
        return [
            str(each) for errors in self.errors.values() for each in errors
        ] + self.column_faults

    @property
    def suggestions(self) -> list[str]:
        return self._query_type.known_names(self._catalogue)

    @property
    def column_choices(self) -> list[tuple[str, list[tuple[str, str]]]]:
        general = [
            (c.key, c.label) for key in ("earned", KIT.key) if (c := self._optional.get(key))
        ]
        groups = groupby(self._traits, key=lambda trait: trait.group)
        by_group = ((group, [(t.key, t.name) for t in traits]) for group, traits in groups)
        return [("General", general), *by_group]

    @cached_property
    def columns(self) -> list[Column]:
        data = self.cleaned_data
        keys = dict.fromkeys(filter(None, [data.get("holds"), *data["column"]]))
        matches = [MATCHES] if self.answer else []
        if not (keys or matches) and KIT.key in self._optional:
            keys = {KIT.key: None}  # It is wide, so it makes way for anything that staff ask for.
        usual = usual_columns(self._member.campaign.ruleset)
        return [*usual, *matches, *(self._optional[key] for key in keys)]

    @property
    def order(self) -> str:
        """Return a column's key, after a minus sign if the highest comes first, or else ""."""
        asked: str = self.cleaned_data.get("sort", "")
        return asked if any(each.key == asked.removeprefix("-") for each in self.columns) else ""

    @property
    def address(self) -> QueryDict:
        """Return all that the links on the page must keep."""
        address = QueryDict(mutable=True)
        for name, value in (self.cleaned_data | {"sort": self.order}).items():
            if value:
                address.setlist(name, value if isinstance(value, list) else [value])
        return address

    @property
    def removable(self) -> list[tuple[str, QueryDict]]:
        """List each filter and column that was chosen, with the address that is without it."""
        found = []
        for name in ("state", "waits", "keeper", "holds"):
            if value := self.cleaned_data.get(name):
                labels = dict(self._choice_field(name).widget.choices)
                found.append((f"{self[name].label}: {labels[value]}", self._without(name, value)))
        return found + [
            (f"Column: {self._optional[key].label}", self._without("column", key))
            for key in self.cleaned_data["column"]
        ]

    def _without(self, name: str, value: str) -> QueryDict:
        address = self.address
        address.setlist(name, [each for each in address.getlist(name) if each != value])
        return address

    def facts(self, among: Collection[UUID] | None = None) -> Facts:
        keys = {column.key for column in self.columns} & {trait.key for trait in self._traits}
        return Facts(self._member, keys, self.answer.matches if self.answer else {}, among)

    def filtered_and_sorted(self) -> list[CastLine]:
        """Lines that tie stay in order of player."""
        asked = self.cleaned_data
        cast = find_by_name(list_cast(self._member.campaign), asked.get("name", ""), CastLine.names)
        kept = [line for line in cast if passes_filters(line, asked)]
        if self.answer:
            kept = [line for line in kept if line.id in self.answer.matches]
        facts = self.facts(among=[line.id for line in kept] if len(kept) <= FEW_LINES else None)
        if key := asked.get("holds"):
            kept = [line for line in kept if any(r.is_held for r in facts.ratings(line.id, key))]
        if kind := asked.get("waits"):
            kept = [line for line in kept if line.id in facts.waits_for]
            kept = [line for line in kept if kind == ANYTHING or kind in facts.waits_for[line.id]]
        for column in self.columns:
            if column.key == self.order.removeprefix("-"):
                kept.sort(key=partial(column.sort_key, facts), reverse=self.order.startswith("-"))
        return kept
