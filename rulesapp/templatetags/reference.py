"""Tags and filters for the pages and the prose of the rules reference."""

from django import template

from rulesapp.reference.articles import price_steps
from rulesapp.reference.house_rules import is_house_rule
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import with_sign

register = template.Library()

register.filter("is_house_rule", is_house_rule)
register.filter("list_in_words", list_in_words)
register.filter("price_steps", price_steps)
register.filter("with_sign", with_sign)


@register.simple_tag(takes_context=True)
def section_url(context: template.Context, slug: str) -> str:
    """Return a section's address in the reference being read, which may be a campaign's."""
    return str(context["section_urls"][slug])
