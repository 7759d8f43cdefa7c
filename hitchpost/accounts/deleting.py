"""Deleting an account, with all that is its alone and nothing that is anyone else's."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, QuerySet

from campaigns import moves
from campaigns.models import Campaign, Dossier, Member, Role
from characters.models import Character
from rulesapp.models import Ruleset
from rulesapp.names import listed
from rulesapp.problems import Refused


@dataclass(frozen=True, slots=True)
class Parting:
    """What would become of each of a user's campaigns."""

    # Nobody else is in these.
    deleted: list[Campaign]
    # These would have players and no staff.
    stranded: list[Campaign]
    left: list[Campaign]


def parting(user: User) -> Parting:
    others = ~Q(members__user=user)
    campaigns = _campaigns_of(user).annotate(
        others=Count("members", filter=others),
        other_staff=Count("members", filter=others & Q(members__role=Role.STAFF)),
    )
    found = Parting([], [], [])
    for each in campaigns.select_related("ruleset").order_by("ruleset__name"):
        fate = found.left if each.other_staff else found.stranded if each.others else found.deleted
        fate.append(each)
    return found


@transaction.atomic
def delete_account(user: User) -> None:
    """What they entered in other people's histories stays, without their name."""
    # Locked, so that nobody joins or steps down meanwhile.
    list(_campaigns_of(user).select_for_update().order_by("pk"))
    fates = parting(user)
    if fates.stranded:
        names = listed(campaign.name for campaign in fates.stranded)
        message = (
            f"You are the only member of staff in {names}. Promote someone, or hand over, first."
        )
        raise Refused("last-staff", message)
    rulesets = _private_rulesets(user)
    for campaign in fates.deleted:
        _delete_campaign(campaign, user)
    user.delete()
    awaited = Dossier.objects.filter(came_from__in=rulesets).values("came_from")
    Ruleset.objects.filter(pk__in=rulesets, characters=None).exclude(pk__in=awaited).delete()


def _campaigns_of(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk__in=Member.objects.filter(user=user).values("campaign"))


def _private_rulesets(user: User) -> list[int]:
    """The house rules that their imports brought, even if those are in a campaign now."""
    in_use = Character.objects.filter(owner=user).values("ruleset")
    set_aside = Dossier.objects.filter(character__owner=user).values("came_from")
    private = Ruleset.objects.filter(standard=False, campaign=None)
    return list(private.filter(Q(pk__in=in_use) | Q(pk__in=set_aside)).values_list("pk", flat=True))


def _delete_campaign(campaign: Campaign, user: User) -> None:
    guests = campaign.characters.exclude(owner=None).exclude(owner=user)
    for loaded in moves.each_to_take_out(guests, None):
        moves.take_out(campaign, loaded)
    ruleset, characters = campaign.ruleset, campaign.characters
    campaign.delete()
    characters.delete()
    ruleset.delete()
