"""A portrait's HTML. It needs only the character's own row, so a list pays no query for it."""

from typing import Literal

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Character

Size = Literal["small", "large"]
SHOWN_AT = {"small": (44, 44), "large": (72, 90)}


def portrait_html(character: Character, size: Size = "small") -> SafeString:
    """Return "" if it has no portrait. The name is always beside it, so it has no alt text."""
    if not character.portrait_version:
        return SafeString()
    return format_html(
        '<img class="portrait" src="{}?v={}" width="{}" height="{}" alt="" loading="lazy">',
        reverse(f"characters:{size}_portrait", args=[character.pk]),
        character.portrait_version,
        *SHOWN_AT[size],
    )
