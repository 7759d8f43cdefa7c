"""Parts of a page that are compared before they are rendered, so that a tap sends only changes."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True, slots=True)
class Fragment:
    id: str
    template: str
    # All that the template is given, which makes it a complete key for the cache.
    data: Hashable
    css: str = ""

    def html(self, *, out_of_band: bool = False) -> SafeString:
        return format_html(
            '<div id="{}" class="{}" data-live{}>{}</div>',
            self.id,
            self.css,
            mark_safe(' hx-swap-oob="true"' if out_of_band else ""),  # noqa: S308
            _rendered(self.template, self.data),
        )


def changes(before: Iterable[Fragment], after: Iterable[Fragment]) -> str:
    shown = {fragment.id: fragment for fragment in before}
    return "".join(each.html(out_of_band=True) for each in after if shown.get(each.id) != each)


@lru_cache(maxsize=2000)
def _rendered(template: str, data: Hashable) -> SafeString:
    return render_to_string(template, {"it": data})


@lru_cache(maxsize=500)
def kept_under(key: str) -> dict[str, Fragment]:
    """Empty the first time, for the caller to fill in one `update`."""
    return {}


def forget() -> None:
    """Throw away all that this process has rendered."""
    caches["sheets"].clear()
    caches["template_fragments"].clear()
    kept_under.cache_clear()
    _rendered.cache_clear()
