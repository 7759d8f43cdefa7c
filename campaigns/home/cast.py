"""The cast as other players see it: only as much of each character as its player allows."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Campaign, Dossier, Listing
from characters.models import State


class Listed(NamedTuple):
    name: str
    ended: str
    concept: str
    player: str


def listed_dossiers(campaign: Campaign) -> QuerySet[Dossier]:
    return (
        campaign.dossiers.filter(character__ruleset=campaign.ruleset_id, character__archived=False)
        .exclude(listing=Listing.HIDDEN)
        .exclude(character__state=State.APPLYING)
        .select_related("character")
        .order_by("character__name", "character")
    )


def as_listed(campaign: Campaign, page: Iterable[Dossier]) -> list[Listed]:
    pairs = [(each.character, each.listing) for each in page]
    owners = [character.owner_id for character, _ in pairs]
    names = dict(campaign.members.filter(user__in=owners).values_list("user", "name"))
    # An end that is kept off the memorial may be part of a plot.
    untold = set(
        campaign.endings.filter(shown=False, taken_back=False).values_list("character", flat=True)
    )
    return [
        Listed(
            name=character.name,
            ended=character.state_in_words
            if character.state == State.RETIRED and character.pk not in untold
            else "",
            concept=character.concept if listing != Listing.NAME else "",
            player=names.get(character.owner_id, "") if listing == Listing.PLAYER else "",
        )
        for character, listing in pairs
    ]
