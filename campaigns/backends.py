"""Tells `characters` who is staff and what a player is called, without its knowing of campaigns."""

from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.models import User
from django.db.models import QuerySet

from campaigns.models import STAFF_ROLES, Member
from campaigns.models.slips import Slip
from campaigns.nights.door import characters_known_to
from campaigns.team.own_characters import is_left_to_others
from characters.correcting import CORRECTING_PERMISSION
from characters.loading import STAFF_PERMISSION
from characters.models import Character
from characters.portraits.access import SMALL_PORTRAIT_PERMISSION


class StaffBackend(BaseBackend):
    def get_user_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        if not (user_obj.is_active and isinstance(obj, Character)):
            return set()
        member = Member.objects.filter(user=user_obj.pk, campaign__ruleset=obj.ruleset_id).first()
        if member and member.is_staff:
            if is_left_to_others(obj, member.user_id):
                return {STAFF_PERMISSION}
            return {STAFF_PERMISSION, CORRECTING_PERMISSION}
        if member and member.works_the_door and characters_known_to(member).contains(obj):
            return {SMALL_PORTRAIT_PERMISSION}
        return set()

    def with_perm(self, perm: str, obj: Any = None, **options: Any) -> QuerySet[User]:
        if perm != STAFF_PERMISSION or not isinstance(obj, Character):
            return User.objects.none()
        return User.objects.filter(
            is_active=True,
            memberships__role__in=STAFF_ROLES,
            memberships__campaign__ruleset=obj.ruleset_id,
        )


def player_name(character: Character) -> str:
    """Return what staff call its player, or "" if it has no campaign or no player."""
    if character.owner_id is None:
        slip = Slip.objects.filter(campaign__ruleset=character.ruleset_id, character=character)
        return slip.values_list("player_name", flat=True).first() or ""
    owner = Member.objects.filter(campaign__ruleset=character.ruleset_id, user=character.owner_id)
    return owner.values_list("name", flat=True).first() or ""
