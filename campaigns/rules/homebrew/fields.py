"""The controls that homebrew forms are made of. Each shows names, and cleans to stored JSON."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from characters.forms import LineField
from rulesapp.catalogue.entries import NamedEntries
from rulesapp.catalogue.spec import Named
from rulesapp.text.json_errors import did_you_mean, quoted_text
from rulesapp.text.names import fold_name, tidy_line

MOST_CHIPS = 100


class Chips(forms.Widget):
    """A tick-box for each name so far, and a box for one more. They all send under one name."""

    template_name = "campaigns/rules/homebrew/_chips.html"

    def format_value(self, value: Any) -> Any:
        return value or []

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return list(filter(None, map(tidy_line, data.getlist(name))))


class ChipsField(forms.Field):
    widget = Chips
    default_error_messages = {"required": "Add at least one."}

    def __init__(self, label: str, *, required: bool = False, help_text: str = "") -> None:
        super().__init__(label=label, required=required, help_text=help_text)

    def to_python(self, value: Any) -> list[str]:
        if len(value) > MOST_CHIPS:
            raise forms.ValidationError("That is too many.")
        distinct = {fold_name(text) or text: text for text in map(self.stored_value, value)}
        return list(distinct.values())

    def stored_value(self, text: str) -> str:
        return text


class EntriesField(ChipsField):
    """Entries of one kind, typed by name with the catalogue's names on offer."""

    catalogue: NamedEntries

    def __init__(self, label: str, spec: type[Named], **options: Any) -> None:
        super().__init__(label, **options)
        self.spec = spec
        self.widget.attrs |= {"list": self.list_id, "placeholder": f"Type a {spec.noun}'s name"}

    @property
    def list_id(self) -> str:
        return f"every-{self.spec.kind}"

    def suggestions(self) -> Iterable[str]:
        return (entry.name for entry in self.catalogue.by_kind[self.spec.kind].values())

    def shown_name(self, stored: str) -> str:
        return self.catalogue.by_kind[self.spec.kind][stored].name

    def stored_value(self, text: str) -> str:
        return self.find_entry(text).key

    def find_entry(self, name: str) -> Named:
        if entry := self.catalogue.find(self.spec.kind, name):
            return entry
        near = did_you_mean(name, self.suggestions())
        cause = f"There is no {self.spec.noun} {quoted_text(name)}, so untick it.{near}"
        raise forms.ValidationError(cause, code="unknown")


def line_field(
    label: str, longest: int, *, required: bool = True, help_text: str = ""
) -> LineField:
    return LineField(label=label, max_length=longest, required=required, help_text=help_text)


def number_field(label: str, low: int, high: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=high, **options)


def checkbox_field(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def choice_field(label: str, choices: Mapping[Any, str], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices.items()), **options)


def checkboxes_field(
    label: str, choices: Mapping[Any, str], *, required: bool = False, help_text: str = ""
) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=list(choices.items()),
        required=required,
        help_text=help_text,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one."},
    )
