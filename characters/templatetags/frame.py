from django import template
from django.utils.safestring import SafeString

from characters.games import character_games
from characters.loading import LoadedCharacter

register = template.Library()


@register.simple_tag
def points_of(loaded: LoadedCharacter) -> SafeString:
    """Every page of a character shows the same totals as its builder."""
    return character_games()[loaded.engine.key].builder(loaded).points_part.html()
