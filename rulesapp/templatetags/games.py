from django import template

from rulesapp.engine.protocol import Engine

register = template.Library()


@register.filter
def of_game(name: str, engine: Engine) -> str:
    """One game's version of a template, as in "characters/{}/sheet.html"."""
    return name.format(engine.package)
