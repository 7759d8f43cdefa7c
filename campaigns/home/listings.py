"""What players let the others know of their characters."""

from typing import Any

from django.db.models import Case, F, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from campaigns.models import Campaign, Listing
from characters.models import State


def listed_dossiers(campaign: Campaign) -> QuerySet[Any]:
    """List the cast by name. Each has a `concept` and a `player`, which are "" if not shown."""
    player = campaign.members.filter(user=OuterRef("character__owner")).values("name")
    return (
        campaign.dossiers.filter(character__ruleset=campaign.ruleset_id, character__archived=False)
        .exclude(listing=Listing.HIDDEN)
        .exclude(character__state=State.APPLYING)
        .annotate(
            concept=Case(
                When(listing=Listing.NAME, then=Value("")), default=F("character__concept")
            ),
            player=Coalesce(Case(When(listing=Listing.PLAYER, then=Subquery(player))), Value("")),
        )
        .order_by("character__name", "character")
    )
