"""Fetches a campaign and authorises the user in one call. An outsider gets a 404.

Locks are taken in one order: the sender's account, then campaigns, then characters. A change to
one character alone may lock just that character. Any other change locks the campaign first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Case, Count, F, QuerySet, Sum, TextField, When
from django.db.models.functions import Cast
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.slips.players import players_characters
from campaigns.team.own_characters import refuse_if_left_to_others
from characters.forms import fingerprint
from characters.lifecycle.changes import require_staff
from characters.loading import Access, LoadedCharacter, editing_character, get_access
from rulesapp.engine.problems import Refused

_MEMBERS = Member.objects.select_related("campaign__ruleset", "user")


def memberships_of(user: User) -> QuerySet[Member]:
    return _MEMBERS.filter(user=user).order_by("campaign__ruleset__name")


def member_of(slug: str, user: User, *, game: str = "") -> Member:
    """A game's own views pass `game`, so that another game's campaign gives a 404."""
    members = _MEMBERS.filter(campaign__ruleset__game=game) if game else _MEMBERS
    member = get_object_or_404(members, campaign__slug=slug, user=user)
    # The rest of the request reads and shows dates as the campaign does.
    timezone.activate(member.campaign.ruleset.zone)
    return member


def staff_of(slug: str, user: User, *, game: str = "") -> Member:
    return _require_staff_role(member_of(slug, user, game=game))


def owner_of(slug: str, user: User) -> Member:
    member = member_of(slug, user)
    if not member.is_owner:
        raise PermissionDenied
    return member


def door_of(slug: str, user: User) -> Member:
    """Admit a Door as well as staff. The view must show a Door nothing that only staff may see."""
    member = member_of(slug, user)
    if not member.works_the_door:
        raise PermissionDenied
    return member


@contextmanager
def changing_campaign(
    slug: str, user: User, *, staff: bool = True, game: str = ""
) -> Iterator[Member]:
    """Open a transaction with the campaign locked, and yield the user's membership."""
    with transaction.atomic():
        get_object_or_404(Campaign.objects.select_for_update(no_key=True), slug=slug)
        yield (staff_of if staff else member_of)(slug, user, game=game)


def lock_campaign(campaign: Campaign) -> None:
    """The caller must be in a transaction, and must have checked who may change the campaign."""
    get_object_or_404(Campaign.objects.select_for_update(no_key=True), pk=campaign.pk)


@contextmanager
def editing_with_campaign(pk: UUID, user: User) -> Iterator[LoadedCharacter]:
    """Work like `editing_character`, but first lock the character's campaign, if it has one."""
    with transaction.atomic():
        ruleset = get_access(pk, user).character.ruleset_id
        Campaign.objects.select_for_update(no_key=True).filter(ruleset=ruleset).first()
        with editing_character(pk, user) as loaded:
            character = loaded.character
            if character.ruleset_id != ruleset and character.ruleset.reviewed:
                raise Refused(
                    "changed", f"{character.name} has just joined a campaign. Look again."
                )
            yield loaded


def viewers_membership(viewer: Access) -> Member:
    """Return the viewer's membership of the character's campaign, or raise Http404."""
    ruleset = viewer.character.ruleset_id
    return get_object_or_404(_MEMBERS, campaign__ruleset=ruleset, user=viewer.user)


@contextmanager
def reviewing_character(pk: UUID, user: User) -> Iterator[tuple[Campaign, LoadedCharacter]]:
    """Admit staff. Those with no colleague get their own character too, as a player sees it."""
    with editing_with_campaign(pk, user) as loaded:
        member = _require_staff_role(viewers_membership(loaded))
        refuse_if_left_to_others(loaded)
        yield member.campaign, loaded


@contextmanager
def editing_as_staff(pk: UUID, user: User) -> Iterator[tuple[Campaign, LoadedCharacter]]:
    """Admit staff, but not to the character that they play."""
    with editing_with_campaign(pk, user) as loaded:
        campaign = viewers_membership(loaded).campaign
        require_staff(loaded)
        yield campaign, loaded


def revision_of_characters(member: Member) -> str:
    """This changes with any character or member, but not with a secret kept from this member."""
    others = F("staff_revision" if member.is_staff else "revision")
    seen = Case(When(owner=member.user_id, then=F("revision")), default=others)
    known = member.campaign.characters if member.is_staff else players_characters(member.campaign)
    totals = known.aggregate(count=Count("pk"), sum=Sum(seen))
    # The ids are read as text, since making a thousand UUIDs would take most of a poll's time.
    playing = Cast("active_character", TextField())
    people = member.campaign.members.order_by("pk").values_list("name", "role", playing)
    return fingerprint(repr((totals, list(people), member.campaign.ruleset.version)))


def _require_staff_role(member: Member) -> Member:
    if not member.is_staff:
        raise PermissionDenied
    return member
