"""Whom a character can give to: names that its player may know, and codes that they scan."""

from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.models import User
from django.urls import reverse

from campaigns.in_play import earners_played_first
from campaigns.models import Campaign, Listing
from characters.loading import Access
from characters.models import Character, State
from characters.models.play import MarkRow
from rulesapp.text.names import fold_name

LATEST_PAYMENTS = 50


class Acquaintance(NamedTuple):
    id: UUID
    name: str
    # These two are given only where the cast list shows them.
    concept: str = ""
    player: str = ""

    def names(self) -> tuple[str, ...]:
        return (self.name, self.player) if self.player else (self.name,)


def acquaintances_of(campaign: Campaign, viewer: Access) -> list[Acquaintance]:
    """Those last dealt with come first. An end that is kept secret drops nobody from the list."""
    character = viewer.character
    told = campaign.endings.filter(shown=True, taken_back=False).values("character")
    replaced = campaign.dossiers.filter(replaced=True).values("character")
    cast = campaign.characters.filter(archived=False, state__in=(State.APPROVED, State.RETIRED))
    cast = cast.exclude(pk__in=told).exclude(pk__in=replaced).exclude(pk=character.pk)

    payments = character.marks.exclude(payment=None).order_by("-position")[:LATEST_PAYMENTS]
    named = dict(payments.values_list("payment", "who"))
    halves = MarkRow.objects.filter(payment__in=named, character__in=cast).order_by("-made_at")
    # One that has been renamed since is left out, as its new name may be a secret.
    rows = halves.values_list("payment", "character", "character__name")
    recent = {pk: Acquaintance(pk, name) for payment, pk, name in rows if named[payment] == name}

    kept = cast if viewer.as_staff else cast.filter(owner=character.owner_id)
    known = {pk: Acquaintance(pk, name) for pk, name in kept.values_list("pk", "name")}
    listed = campaign.dossiers.filter(character__in=cast).exclude(listing=Listing.HIDDEN)
    players = campaign.player_names()
    for pk, listing, name, concept, owner in listed.values_list(
        "character", "listing", "character__name", "character__concept", "character__owner"
    ):
        player = players.get(owner, "") if listing == Listing.PLAYER else ""
        known[pk] = Acquaintance(pk, name, "" if listing == Listing.NAME else concept, player)
    by_name = sorted(known.values(), key=lambda each: (fold_name(each.name), each.id))
    return list((recent | {each.id: each for each in by_name}).values())


def giving_url(user: User, scanned: UUID) -> str:
    """Return where a sheet's code leads another player of its campaign, or "" for anyone else."""
    character = Character.objects.filter(pk=scanned).exclude(state=State.APPLYING).first()
    if character is None or character.owner_id == user.pk:
        return ""
    campaign = Campaign.objects.filter(ruleset=character.ruleset_id, members__user=user).first()
    if campaign is None:
        return ""
    if (played := earners_played_first(campaign).filter(owner=user).first()) is None:
        return ""
    # Paper that was printed before a rebuild still leads to the character.
    while (rebuild := character.rebuild) and not rebuild.is_provisional:
        character = rebuild
    return reverse("campaign_character:give", args=[played.pk, character.pk])
