"""A sheet's figures, each a button that tells why. A template's loop takes far longer."""

from collections.abc import Callable, Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString

from characters.figures import Figure

register = template.Library()

ITEM = (
    '<li><button class="why" id="{id}">{face}</button>'
    '<p class="explanation" hidden>{why}</p></li>\n'
)
DOTS = '<span class="dots" aria-hidden="true">{}</span>'
ASIDE = ' <small class="muted">{}</small>'


@register.simple_tag
def figure_boxes(figures: Iterable[Figure], prefix: str) -> SafeString:
    return _items(figures, prefix, _box)


@register.simple_tag
def figure_lines(figures: Iterable[Figure], prefix: str) -> SafeString:
    return _items(figures, prefix, _line)


def _items(figures: Iterable[Figure], prefix: str, face: Callable[[Figure], str]) -> SafeString:
    items = (
        ITEM.format(id=f"{escape(prefix)}{number}", face=face(each), why=escape(each.why))
        for number, each in enumerate(figures, 1)
    )
    return SafeString("".join(items))


def _box(figure: Figure) -> str:
    return f"<b>{escape(figure.value)}</b> {escape(figure.label)}{_if_any(DOTS, figure.dots)}"


def _line(figure: Figure) -> str:
    name = escape(figure.label) + _if_any(ASIDE, figure.aside)
    return f"<span>{name}</span> {_if_any(DOTS, figure.dots)} <b>{escape(figure.value)}</b>"


def _if_any(html: str, text: str) -> str:
    return html.format(escape(text)) if text else ""
