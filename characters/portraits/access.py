"""Who may fetch a portrait."""

from django.contrib.auth.models import User

from characters.loading import STAFF_PERMISSION
from characters.models import Character
from characters.portraits.showing import Size

# A campaign gives this to whoever keeps its door, whose list shows the small portraits.
SMALL_PORTRAIT_PERMISSION = "characters.see_small_portrait"


def may_see_portrait(user: User, character: Character, size: Size) -> bool:
    if character.owner_id == user.pk:
        return True
    # `has_perm` would let any superuser in.
    held = user.get_all_permissions(character)
    return STAFF_PERMISSION in held or (size == "small" and SMALL_PORTRAIT_PERMISSION in held)
