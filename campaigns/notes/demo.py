"""The sample campaign's plot note."""

from django.contrib.auth.models import User

from campaigns.models import Campaign

TITLE = "Operation Lantern"
TEXT = """\
Someone cut the lights on Dock Nine to move **one crate** past customs.

- The crate is of the same batch as the one that Wen woke in.
- Ada patched up the docker who dropped it, and he talked.
- If nobody has opened it by the next game, the marshal does."""
PLAYERS = ("player1", "player2")


def add_plot_note(campaign: Campaign, by: User) -> None:
    note = campaign.staff_notes.create(title=TITLE, text=TEXT, author=by)
    note.characters.set(campaign.characters.filter(owner__username__in=PLAYERS))
    note.games.set(campaign.games.order_by("-day")[:2])
