"""Staff leave the character that they play to other staff, if the campaign has any."""

from uuid import UUID

from django.contrib.auth.models import User

from campaigns.models import STAFF_ROLES, Campaign, Member
from campaigns.team.wording import MADE_CLAIM_LINK
from characters.loading import Access
from characters.models import Character
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import Engine
from rulesapp.text.names import fold_name


def has_other_staff(ruleset_id: int, user_id: int) -> bool:
    staff = Member.objects.filter(campaign__ruleset=ruleset_id, role__in=STAFF_ROLES)
    return staff.filter(user__is_active=True).exclude(user=user_id).exists()


def is_played_by(character: Character, user_id: int) -> bool:
    """An unclaimed one is theirs if its slip bears their name, since they need never claim it."""
    if character.owner_id is not None:
        return character.owner_id == user_id
    member = Member.objects.filter(user=user_id, campaign__slips__character=character)
    rows = member.values_list("campaign__slips__player_name", "name", "user__username")
    return any(fold_name(slip) in filter(None, map(fold_name, names)) for slip, *names in rows)


def is_left_to_others(character: Character, user_id: int) -> bool:
    return is_played_by(character, user_id) and has_other_staff(character.ruleset_id, user_id)


def ids_left_to_others(campaign: Campaign, user: User | None) -> set[UUID]:
    """Answer `is_left_to_others` for the whole cast at once."""
    if not (user and has_other_staff(campaign.ruleset_id, user.pk)):
        return set()
    known_as = campaign.members.filter(user=user).values_list("name", flat=True)
    names = set(map(fold_name, [user.username, *known_as])) - {""}
    slips = campaign.slips.filter(character__owner=None).values_list("character", "player_name")
    owned = campaign.characters.filter(owner=user).values_list("pk", flat=True)
    return {*owned, *(pk for pk, name in slips if fold_name(name) in names)}


def why_left_to_others(viewer: Access) -> str:
    """Say why this member of staff may not judge or award the character, or return ""."""
    character, user = viewer.character, viewer.user
    if user and is_left_to_others(character, user.pk):
        return own_character_words(character.name, character.engine)
    return ""


def own_character_words(name: str, engine: Engine) -> str:
    return f"{name} is your own character, so another {engine.staff_title} must do this."


def refuse_if_left_to_others(viewer: Access) -> None:
    if why := why_left_to_others(viewer):
        raise Refused("own-character", why)


def why_claim_is_left_to_others(campaign: Campaign, character: Character, *, by: User) -> str:
    """Staff could otherwise build and award a character that has no player, and then claim it."""
    is_staff = campaign.members.filter(user=by.pk, role__in=STAFF_ROLES).exists()
    # Stepping down or leaving first makes no difference.
    was_staff = by.is_authenticated and campaign.staff_actions.filter(author=by).exists()
    if not ((is_staff or was_staff) and has_other_staff(campaign.ruleset_id, by.pk)):
        return ""
    work = character.entries.filter(author=by)
    latest_link = campaign.staff_actions.filter(character=character, words=MADE_CLAIM_LINK).first()
    if latest_link and latest_link.author_id != by.pk:
        work = work.filter(made_at__gt=latest_link.made_at)
    if not work.exists():
        return ""
    return (
        f"You have built or awarded {character.name}, so another {campaign.engine.staff_title} "
        "must hand it to you. Ask them to revoke this link on its Staff page, and make a new one."
    )
