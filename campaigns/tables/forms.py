"""Taking a table in, and showing how it is read. Neither step writes anything."""

from functools import cached_property
from typing import Any

from django import forms
from django.core import signing

from campaigns.tables import limits
from campaigns.tables.mapping import Mapping, OneTabPurpose, Purpose, obvious_tab_index
from campaigns.tables.reading import KINDS, SUFFIXES, read_tabs
from campaigns.tables.tabs import Tab, Unreadable

SALT = "table"


class SourceForm(forms.Form):
    file = forms.FileField(
        label="The spreadsheet",
        required=False,
        help_text=f"{KINDS}, or a zip of one. Up to {limits.BYTES // limits.MEGABYTE}\u00a0MB.",
        widget=forms.FileInput(attrs={"accept": ",".join((*SUFFIXES, ".zip"))}),
        error_messages={"empty": "The file is empty."},
    )
    pasted = forms.CharField(
        label="Or paste its rows",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 3, "spellcheck": "false", "wrap": "off"}),
    )

    def __init__(self, *args: Any, purpose: Purpose) -> None:
        super().__init__(*args)
        self.purpose = purpose
        if purpose.free_form:
            self.fields["pasted"].label = "Or paste its rows, or a sheet"

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted.strip()):
            both = ", but not both" if file else ""
            raise forms.ValidationError(f"Choose a file or paste some rows{both}.", code="source")
        data = file.read(limits.BYTES + 1) if file else pasted.encode()
        try:
            tabs = read_tabs(data, self.purpose.recognises, free_form=self.purpose.free_form)
        except Unreadable as unreadable:
            raise forms.ValidationError(str(unreadable), code="unreadable") from None
        # The cells travel with the page, so that the server keeps nothing in between.
        self.mapping_data = {"tabs": signing.dumps(tabs, salt=SALT, compress=True)}
        if len(self.mapping_data["tabs"]) > limits.BYTES:
            message = "The file holds too much text. Copy the part that you need into a new file."
            raise forms.ValidationError(message, code="unreadable")


class TabsForm(forms.Form):
    """The cells that `SourceForm` read, as they come back with a later page."""

    tabs = forms.CharField(widget=forms.HiddenInput)

    def clean_tabs(self) -> list[Tab]:
        try:
            return [Tab(*tab) for tab in signing.loads(self.cleaned_data["tabs"], salt=SALT)]
        except signing.BadSignature:
            raise forms.ValidationError("Upload the file again.", code="garbled") from None


class MappingForm(TabsForm):
    """The page's other controls depend on the table, so `Mapping` checks them."""

    tab = forms.IntegerField(required=False, min_value=0)

    def __init__(self, data: dict[str, Any], *, purpose: OneTabPurpose) -> None:
        super().__init__(data)
        self.purpose = purpose

    @cached_property
    def tab_index(self) -> int | None:
        tabs, chosen = self.cleaned_data["tabs"], self.cleaned_data["tab"]
        return chosen if chosen in range(len(tabs)) else obvious_tab_index(tabs, self.purpose)

    @property
    def was_shown(self) -> bool:
        """Staff have seen how this tab is read, so the answers that they sent are about it."""
        return self.data.get("tab_shown") == str(self.tab_index)

    @cached_property
    def mapping(self) -> Mapping | None:
        """This is None until a tab is chosen."""
        if self.tab_index is None:
            return None
        answers = dict(self.data) if self.was_shown else {}
        return Mapping(self.purpose, self.cleaned_data["tabs"], self.tab_index, answers)
