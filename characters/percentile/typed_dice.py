"""Dice that a player types."""

import re
from typing import Any
from unicodedata import normalize

from django import forms

from rulesapp.percentile.dice import D100

LONGEST_TYPED = 2_000
_SEPARATORS = re.compile(r"[\s,;+、]+")


class RollsField(forms.CharField):
    """Reads "7", "2 + 4 + 1" or "69, 15, 00". The engine judges whether dice can show them."""

    def __init__(self, *, label: str) -> None:
        super().__init__(label=label, required=False, max_length=LONGEST_TYPED)

    def clean(self, value: Any) -> tuple[int, ...]:
        typed = normalize("NFKC", super().clean(value)).removesuffix(".")
        return tuple(_parse_face(word) for word in _SEPARATORS.split(typed) if word)


def _parse_face(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", word):
        raise forms.ValidationError(f"“{word[:20]}” is not a number that dice can show.")
    return D100.sides if word == "00" else int(word)
