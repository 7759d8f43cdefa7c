"""Parts of a page that are compared before they are rendered, so that a tap sends only changes."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True, slots=True)
class Fragment:
    id: str
    template: str
    data: Hashable
    css: str = ""
    # Only a fragment that links to its character has this, so that the rest share their HTML.
    character_id: UUID | None = None

    def html(self, *, out_of_band: bool = False) -> SafeString:
        return format_html(
            '<div id="{}" class="{}" data-live{}>{}</div>',
            self.id,
            self.css,
            mark_safe(' hx-swap-oob="true"' if out_of_band else ""),  # noqa: S308
            render_cached(self.template, self.data, self.character_id),
        )


def changed_html(before: Iterable[Fragment], after: Iterable[Fragment]) -> str:
    shown = {fragment.id: fragment for fragment in before}
    return "".join(each.html(out_of_band=True) for each in after if shown.get(each.id) != each)


# This holds the parts of the 300 sheets that are open at a large game.
@lru_cache(maxsize=5000)
def render_cached(template: str, data: Hashable, character_id: UUID | None) -> SafeString:
    """The template is given only what is in the cache's key, so its HTML cannot go stale."""
    return render_to_string(template, {"it": data, "character_id": character_id})
