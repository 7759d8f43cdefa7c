from typing import Any, ClassVar

from django import forms

from characters import limits
from characters.forms import OverwritingForm, ProseField
from characters.kit.things import THING, Item, thing_named, things_in
from rulesapp.engine.protocol import Sheet


class ItemForm(OverwritingForm):
    """Adds or edits one kind of item. A game has a subclass for each kind of its own."""

    WHAT = "its details"
    KIND: ClassVar[str]

    def __init__(
        self, data: Any, *, sheet: Sheet, item: Item | None = None, **options: Any
    ) -> None:
        stored = {name: value for name, value in (item or {}).items() if name != "kind"}
        super().__init__(data, stored=stored, **options)

    def cleaned_item(self) -> Item:
        fields = {name: value for name, value in self.cleaned_data.items() if name != "based_on"}
        return {"kind": self.KIND, **fields}

    def new_items(self) -> list[Item]:
        return [self.cleaned_item()]


class ThingForm(ItemForm):
    KIND = THING

    name = ProseField(
        label="What it is", max_length=limits.LONG_TEXT, widget=forms.Textarea(attrs={"rows": 2})
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not self.stored:
            self.fields["name"].help_text = "One thing on each line."

    def cleaned_item(self) -> Item:
        return thing_named(self.cleaned_data["name"])

    def new_items(self) -> list[Item]:
        return things_in(self.cleaned_data["name"])
