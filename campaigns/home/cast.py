"""The cast as other players see it, a page at a time."""

from typing import Any

from django.core.paginator import Paginator

from campaigns.home.listings import listed_dossiers
from campaigns.models import Campaign
from characters.models import State


def page_of_cast(campaign: Campaign, *, size: int, number: str | None = None) -> dict[str, Any]:
    """Return the context for `campaigns/home/_cast.html`."""
    dossiers = listed_dossiers(campaign).select_related("character")
    page = Paginator(dossiers, size).get_page(number)
    # An end that is kept off the memorial may be part of a plot.
    untold = set(
        campaign.endings.filter(shown=False, taken_back=False).values_list("character", flat=True)
    )
    cast = [
        (each, each.character.state == State.RETIRED and each.character_id not in untold)
        for each in page
    ]
    return {"page": page, "cast": cast}
