"""Who may grant, revoke and reverse on a character in a campaign."""

from characters.loading import Access

# Staff lack this on their own character, unless they have no colleague. It shows them no secret.
CORRECTING_PERMISSION = "characters.correct_character"


def may_correct(viewer: Access) -> bool:
    user, character = viewer.user, viewer.character
    is_anothers = viewer.as_staff and character.owner_id is not None
    if is_anothers or not (user and character.ruleset.reviewed):
        return viewer.as_staff
    return CORRECTING_PERMISSION in user.get_all_permissions(character)
