from typing import Any

from django import forms

from characters import limits
from characters.forms import LineField
from characters.jidian.loading import LoadedCharacter
from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue.withdrawn import is_closed
from rulesapp.jidian.sheet import secrets
from rulesapp.jidian.terms import Kind


class SecretHitchForm(forms.Form):
    hitch = forms.ChoiceField(label="Hitch")
    detail = LineField(
        label="Detail",
        help_text="Who or what, for a hitch that needs it.",
        max_length=limits.DETAIL,
        required=False,
    )

    def __init__(self, data: Any, *, loaded: LoadedCharacter) -> None:
        super().__init__(data, auto_id="secret-%s")
        self.book = loaded.book
        choices = [("", "Choose…")]
        hitches = self.book.catalogue.hitches.values()
        for hitch in (each for each in hitches if not is_closed(loaded.sheet.held, each)):
            for n, level in enumerate(hitch.levels, 1):
                if not secrets.hides_hitches(loaded.sheet, Entry(Kind.HITCH, hitch.key, level=n)):
                    label = f", {level.label}" if level.label else ""
                    choices.append((f"{hitch.key}:{n}", f"{hitch.name}{label} ({level.cp} CP)"))
        self.fields["hitch"] = forms.ChoiceField(label="Hitch", choices=choices)

    def chosen_entry(self) -> Entry:
        key, _, level = self.cleaned_data["hitch"].partition(":")
        detail = self.book.spelled(Kind.HITCH, key, self.cleaned_data["detail"])
        return Entry(Kind.HITCH, key, detail, int(level))
