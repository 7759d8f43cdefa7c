"""Forms that edit some keys of a JSON object and leave the rest as they are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.http import QueryDict

from campaigns.rules.homebrew.fields import EntriesField
from rulesapp.catalogue.entries import NamedEntries, Place

# A blank row has this id, until the page's script gives it one of its own.
NEW_ROW = "__row__"
ROW_ID = re.compile(r"[a-z0-9]{1,16}")
MOST_ROWS = 30


@dataclass(frozen=True)
class RowsSpec:
    """A list of objects, each with a form of its own."""

    # The key is the object's "type". Where objects have none, the one form is under "".
    forms: Mapping[str, type["JsonObjectForm"]]
    add_label: str
    most: int
    in_a_new_entry: int = 0


class Section(NamedTuple):
    title: str
    # These name fields and lists of rows, with spaces between them.
    names: str
    lead: str = ""
    folded: bool = False


class ShownSection(NamedTuple):
    section: Section
    items: Sequence[object]
    has_errors: bool


class JsonObjectForm(forms.Form):
    title: ClassVar[str] = ""
    SECTIONS: ClassVar[Sequence[Section]] = ()
    ROWS: ClassVar[Mapping[str, RowsSpec]] = {}

    use_required_attribute = False

    def __init__(
        self,
        data: QueryDict | None,
        *,
        catalogue: NamedEntries,
        stored: Mapping[str, Any],
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.catalogue, self.stored = catalogue, stored
        self.initial = initial = self.initial_from_stored() if stored else {}
        for name, field in self.fields.items():
            if isinstance(field, EntriesField):
                field.catalogue = catalogue
                initial[name] = list(map(field.shown_name, initial.get(name, ())))
        self.rows = {name: Rows(name, spec, self) for name, spec in self.ROWS.items()}

    def initial_from_stored(self) -> dict[str, Any]:
        """Return the fields' initial values."""
        return dict(self.stored)

    def fields_to_store(self) -> dict[str, Any]:
        """Return the keys of the JSON object that this form's own fields set."""
        return {
            name: self._with_ticks_in_order(name, value)
            for name, value in self.cleaned_data.items()
        }

    def as_json(self) -> dict[str, Any]:
        rows = {name: [form.as_json() for form in each.forms] for name, each in self.rows.items()}
        return {**self.stored, **self.fields_to_store(), **rows}

    def is_valid(self) -> bool:
        return super().is_valid() and not any(rows.has_errors for rows in self.rows.values())

    def add_error_at(self, place: Place, cause: str) -> None:
        """Put the cause beside the control that is nearest to this place in the object."""
        match place:
            case (str(name), int(index), *within) if name in self.rows:
                self.rows[name].forms[index].add_error_at(tuple(within), cause)
            case (str(name),) if name in self.rows:
                self.rows[name].error = cause
            case _:
                names = (leg for leg in reversed(place) if leg in self.fields)
                self.add_error(next(map(str, names), None), cause)

    @property
    def sections(self) -> Iterator[ShownSection]:
        every_field = Section("", " ".join(field.name for field in self.visible_fields()))
        for section in self.SECTIONS or [every_field]:
            names = [n for n in section.names.split() if n in self.fields or n in self.rows]
            items = [self.rows[name] if name in self.rows else self[name] for name in names]
            if items:
                yield ShownSection(section, items, any(name in self.errors for name in names))

    def datalists(self) -> dict[str, list[str]]:
        """Return the names on offer anywhere in the form, by the id of their list."""
        fields = (field for field in self.fields.values() if isinstance(field, EntriesField))
        found = {field.list_id: list(field.suggestions()) for field in fields}
        for rows in self.rows.values():
            for blank in rows.blank_rows:
                found |= blank.form.datalists()
        return found

    def _with_ticks_in_order(self, name: str, value: Any) -> Any:
        """Ticks keep their stored order, and any that the form has no box for."""
        if not isinstance(field := self.fields[name], forms.MultipleChoiceField):
            return value
        before = self.initial.get(name, ())
        kept = [each for each in before if each in value or not field.valid_value(each)]
        return kept + [each for each in value if each not in kept]


class Row(NamedTuple):
    id: str
    type: str
    form: JsonObjectForm


class Rows:
    """A row's id is its position in the stored list, so that it keeps what its form leaves out."""

    def __init__(self, name: str, spec: RowsSpec, owner: JsonObjectForm) -> None:
        self.name, self.spec, self._owner = name, spec, owner
        self._stored = {str(n): each for n, each in enumerate(owner.stored.get(name, ()))}
        self._data = owner.data if owner.is_bound and isinstance(owner.data, QueryDict) else None
        self.error = ""
        self.all = [self._make_row(*each, self._data) for each in self._ids_and_types()]
        self.forms = [row.form for row in self.all]

    @property
    def blank_rows(self) -> list[Row]:
        return [self._make_row(NEW_ROW, kind, None) for kind in self.spec.forms]

    @property
    def has_errors(self) -> bool:
        return bool(self.error) or not all(form.is_valid() for form in self.forms)

    def _ids_and_types(self) -> list[tuple[str, str]]:
        if self._data is None:
            if not self._owner.stored:
                return [(f"n{n}", "") for n in range(self.spec.in_a_new_entry)]
            return [(row, each.get("type", "")) for row, each in self._stored.items()]
        ids = list(dict.fromkeys(self._data.getlist(self.name)))[:MOST_ROWS]
        sent = [(row, self._data.get(f"{self.name}-{row}-type", "")) for row in ids]
        return [
            (row, kind) for row, kind in sent if ROW_ID.fullmatch(row) and kind in self.spec.forms
        ]

    def _make_row(self, row: str, kind: str, data: QueryDict | None) -> Row:
        stored = self._stored.get(row, {})
        form = self.spec.forms[kind](
            data,
            catalogue=self._owner.catalogue,
            stored=stored if stored.get("type", "") == kind else {},
            prefix=f"{self.name}-{row}",
        )
        return Row(row, kind, form)
