from typing import Any

from django import template
from django.utils.text import Truncator

from campaigns.models import Member
from campaigns.models.nights import GameNight
from campaigns.notes.reading import MOST_ON_OTHER_PAGES, notes_shown_to
from characters.formatting import without_formatting

ENOUGH_TO_OPEN = 1_000

register = template.Library()


@register.filter
def opening_words(text: str, count: int) -> str:
    return Truncator(without_formatting(text[:ENOUGH_TO_OPEN])).words(count)


@register.inclusion_tag("campaigns/notes/_on_game.html")
def notes_on_game(member: Member, game: GameNight) -> dict[str, Any]:
    notes = list(notes_shown_to(member, game=game.pk))
    return {"member": member, "game": game, "notes": notes, "most": MOST_ON_OTHER_PAGES}
