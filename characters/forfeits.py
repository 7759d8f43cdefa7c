"""The cap never takes XP from anyone who has not been told."""

from typing import Any

from characters.http import Unconfirmed
from characters.loading import Loaded


def confirm_forfeit(before: Loaded, after: Loaded, sent: Any) -> None:
    """Call it inside the transaction, which its refusal rolls back. `sent` is the form's data."""
    lost = after.sheet.xp.forfeited - before.sheet.xp.forfeited
    if lost > 0 and sent.get("forfeit") != str(lost):
        xp = before.sheet.xp
        held = f"{xp.unspent} unspent"
        if after.build.finished and not before.build.finished:
            held = f"{after.sheet.xp.unspent + lost} left of the opening pool"
        message = f"With {held} and a cap of {xp.cap}, {lost} XP would be lost."
        raise Unconfirmed("xp-cap", message, (f"Go on, and lose {lost}", {"forfeit": lost}))
