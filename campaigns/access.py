"""Fetching a campaign and authorising, in one call. To an outsider there is no such campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Case, Count, F, QuerySet, Sum, When
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Member
from characters.lifecycle import require_staff
from characters.loading import Access, Loaded, editing

_MEMBERS = Member.objects.select_related("campaign__ruleset", "user")


def memberships(user: User) -> QuerySet[Member]:
    return _MEMBERS.filter(user=user).order_by("campaign__ruleset__name")


def member_of(slug: str, user: User, *, game: str = "") -> Member:
    members = _MEMBERS.filter(campaign__ruleset__game=game) if game else _MEMBERS
    return get_object_or_404(members, campaign__slug=slug, user=user)


def staff_of(slug: str, user: User, *, game: str = "") -> Member:
    return _as_staff(member_of(slug, user, game=game))


@contextmanager
def changing(slug: str, user: User, *, staff: bool = True, game: str = "") -> Iterator[Member]:
    """A transaction with the campaign locked. Lock it before any of its characters."""
    with transaction.atomic():
        get_object_or_404(Campaign.objects.select_for_update(no_key=True), slug=slug)
        yield (staff_of if staff else member_of)(slug, user, game=game)


def member_for(viewer: Access) -> Member:
    """The viewer's place in the character's campaign."""
    ruleset = viewer.character.ruleset_id
    return get_object_or_404(_MEMBERS, campaign__ruleset=ruleset, user=viewer.user)


@contextmanager
def reviewing(pk: UUID, user: User) -> Iterator[tuple[Campaign, Loaded]]:
    """For staff, even on the character that they play, where they see what a player sees."""
    with editing(pk, user) as loaded:
        yield _as_staff(member_for(loaded)).campaign, loaded


@contextmanager
def behind_the_screen(pk: UUID, user: User) -> Iterator[tuple[Campaign, Loaded]]:
    """For staff, but not on the character that they play."""
    with reviewing(pk, user) as (campaign, loaded):
        require_staff(loaded)
        yield campaign, loaded


def revision_of_characters(member: Member) -> str:
    """Changes with any of the campaign's characters, but not with secrets about one's own."""
    seen = Case(When(owner=member.user_id, then=F("revision")), default=F("staff_revision"))
    totals = member.campaign.characters.aggregate(count=Count("pk"), sum=Sum(seen))
    return f"{totals['count']}-{totals['sum']}-{member.campaign.ruleset.version.hex[:8]}"


def _as_staff(member: Member) -> Member:
    if not member.is_staff:
        raise PermissionDenied
    return member
