"""Who may grant, revoke and reverse on a character in a campaign."""

from characters.loading import Access

# A campaign's only member of staff has this on their own character. It shows them no secret.
LONE_STAFF_PERMISSION = "characters.correct_own_character"


def may_correct(viewer: Access) -> bool:
    user, character = viewer.user, viewer.character
    if viewer.as_staff or not (user and character.ruleset.reviewed):
        return viewer.as_staff
    return LONE_STAFF_PERMISSION in user.get_all_permissions(character)
