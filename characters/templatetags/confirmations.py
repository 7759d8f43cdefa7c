from django import template

from characters.lifecycle.forms import unspent_points_lost
from characters.loading import LoadedCharacter

register = template.Library()


@register.filter
def finish_confirmation(loaded: LoadedCharacter) -> str:
    """The button that finishes a character names the points lost, so a tap agrees to that."""
    return unspent_points_lost(loaded).token
