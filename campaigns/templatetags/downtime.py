from typing import Any

from django import template

from campaigns.downtime import opening
from campaigns.downtime.spending import current_downtime
from campaigns.models import Campaign
from campaigns.models.nights import GameNight

register = template.Library()


@register.inclusion_tag("campaigns/downtime/_opening.html")
def downtime_opening(campaign: Campaign) -> dict[str, Any]:
    return {
        "campaign": campaign,
        "game": opening.game_awaiting_downtime(campaign),
        "unreleased": current_downtime(campaign),
        "form": opening.DeadlineForm(None, campaign=campaign),
    }


@register.inclusion_tag("campaigns/downtime/_opening.html")
def offer_downtime(game: GameNight | None) -> dict[str, Any]:
    """This draws nothing unless the game is the latest, and no downtime has followed it."""
    if game is None or opening.game_awaiting_downtime(game.campaign) != game:
        return {}
    return downtime_opening(game.campaign)
