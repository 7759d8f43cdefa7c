from typing import Any

from django import template
from django.contrib.auth.models import User
from django.utils.text import Truncator

from campaigns.access import memberships_of
from campaigns.home.glance import glance_at
from characters.formatting import without_formatting
from rulesapp.text.names import tidy_line

register = template.Library()

# A list shows a text whole only if it takes a few lines on a phone.
BRIEF_LENGTH = 280
BRIEF_LINES = 5
OPENING_LENGTH = 140


@register.filter
def is_brief(text: str) -> bool:
    return len(text) <= BRIEF_LENGTH and text.count("\n") < BRIEF_LINES


@register.filter
def opening_words(text: str) -> str:
    return Truncator(tidy_line(without_formatting(text))).chars(OPENING_LENGTH)


@register.inclusion_tag("campaigns/home/_glances.html")
def campaign_glances(user: User) -> dict[str, Any]:
    """Lead from the page where people land to each of their campaigns' homes."""
    return {"glances": [glance_at(member) for member in memberships_of(user)]}
