"""Reads the roster's address: its filters, its columns and its order."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import groupby
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.games import campaign_games
from campaigns.models import Campaign
from campaigns.name_search import find_by_name
from campaigns.review.queue import KINDS
from campaigns.roster.columns import MATCHES, Column, optional_columns, usual_columns
from campaigns.roster.facts import ARCHIVED, NPC, SECRETS, UNCLAIMED, Facts, Row
from campaigns.roster.query import RosterQuery
from characters.forms import LineField
from characters.models import State
from rulesapp.reference.views import LONGEST_QUERY
from rulesapp.rulebooks import rulebook_for

# No more fit across a laptop's screen.
MOST_CHOSEN_COLUMNS = 8
IN_PLAY, ANYTHING, PLAYERS = "in_play", "anything", "players"
NO_SUCH_CHOICE = {"invalid_choice": "There is no “%(value)s”, so it is left out."}


def passes_filters(facts: Facts, asked: Mapping[str, Any]) -> bool:
    """The charts count with this too, so that a count and the list that it leads to agree."""
    meets = {
        "state": {facts.state, facts.is_in_play and IN_PLAY},
        "waits": {*facts.waits_for, bool(facts.waits_for) and ANYTHING},
        "keeper": {facts.keeper, facts.keeper != NPC and PLAYERS},
    }
    is_holder = not asked.get("holds") or facts.holds(asked["holds"])
    return is_holder and all(asked[key] in met for key, met in meets.items() if asked.get(key))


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

    def __init__(self, data: QueryDict, *, campaign: Campaign) -> None:
        super().__init__(data, auto_id="%s", label_suffix="")
        self._engine, game = campaign.engine, campaign_games()[campaign.ruleset.game]
        self._catalogue = rulebook_for(campaign.ruleset).catalogue
        self._traits = game.traits_in(self._catalogue)
        self._optional = optional_columns(self._engine, self._traits)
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
    def who_has(self) -> RosterQuery[Any] | None:
        text = self.cleaned_data.get("has")
        return self._query_type(self._catalogue, text) if text else None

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
        earned = self._optional["earned"]
        groups = groupby(self._traits, key=lambda trait: trait.group)
        by_group = ((group, [(t.key, t.name) for t in traits]) for group, traits in groups)
        return [("Experience", [(earned.key, earned.label)]), *by_group]

    @cached_property
    def columns(self) -> list[Column]:
        data = self.cleaned_data
        keys = dict.fromkeys(filter(None, [data.get("holds"), *data["column"]]))
        matches = [MATCHES] if self.who_has else []
        return [*usual_columns(self._engine), *matches, *(self._optional[key] for key in keys)]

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

    def filtered_and_sorted(self, rows: Iterable[Row]) -> list[Row]:
        """Rows that tie stay in the order in which they came."""
        typed = self.cleaned_data.get("name", "")
        named = find_by_name(list(rows), typed, lambda row: (row.facts.name, row.facts.player))
        kept = [row for row in named if passes_filters(row.facts, self.cleaned_data)]
        for column in self.columns:
            if column.key == self.order.removeprefix("-"):
                kept.sort(key=column.sort_key, reverse=self.order.startswith("-"))
        return kept
