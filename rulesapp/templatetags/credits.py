from django import template

from rulesapp.engine.protocol import Engine
from rulesapp.games import all_engines, guide_to

register = template.Library()


@register.simple_tag(takes_context=True)
def game_credits(context: template.Context) -> str:
    """Credit the game that the page is about. A page that is about none credits them all."""
    subject = context.get("character") or context.get("campaign")
    engine = subject.engine if subject else context.get("engine")
    return " ".join(map(_credit, [engine] if engine else all_engines()))


def _credit(engine: Engine) -> str:
    guide = guide_to(engine.key)
    return f"{engine.name} is the work of {guide.authors}, at {guide.site_name}."
