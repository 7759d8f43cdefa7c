"""Simple formatting for long texts. Whatever the rules below leave out stays as it was typed."""

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

# There is no rule for raw HTML or images. Indented code and underlined headings are left out
# because people type them by accident.
_INLINE_RULES = ["newline", "escape", "emphasis", "link", "autolink"]
_BLOCK_RULES = ["list", "blockquote", "heading"]
# A phone has no room for more, and the library drops what is nested past 20.
DEEPEST = 10

_flat = MarkdownIt("zero", {"breaks": True}).enable(_INLINE_RULES)
_nested = MarkdownIt("zero", {"breaks": True}).enable(_INLINE_RULES + _BLOCK_RULES)


def parse_formatted(text: str) -> list[Token]:
    tokens = _nested.parse(text)
    return _flat.parse(text) if any(token.level > DEEPEST for token in tokens) else tokens


def without_formatting(text: str) -> str:
    """Return the words as they are shown, with a line for each line, paragraph and list item."""
    blocks = (token.children for token in parse_formatted(text) if token.children)
    return "\n".join(
        "".join("\n" if part.type.endswith("break") else part.content for part in parts)
        for parts in blocks
    )


def formatted_html(text: str) -> SafeString:
    tokens = parse_formatted(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"  # A text stands under the page's own headings.
        for child in token.children or []:
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")
    html = _nested.renderer.render(tokens, _nested.options, {})
    return SafeString(f'<div class="formatted">{html}</div>')
