"""What a search looks through: short pieces of text, each with the place that shows it."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import TextChoices
from django.urls import reverse

from rulesapp.text.shelves import Shelf, Shelves


class Kind(TextChoices):
    """Between matches that are equally good, the earlier kind comes first."""

    CHARACTERS = "characters"
    PLAYERS = "players"
    NOTES = "notes"
    SECRETS = "secrets"
    SHEETS = "sheets"
    GAMES = "games"
    RUMOURS = "rumours"
    DOWNTIME = "downtime"
    COMMENTS = "comments"
    MONEY = "money", "Money and kit"
    MEMORIAL = "memorial"


class Place(NamedTuple):
    """An address that is worked out only for the few passages that are shown."""

    route: str
    arguments: tuple[object, ...]
    # This is a query or an anchor.
    ending: str = ""

    @property
    def url(self) -> str:
        return reverse(self.route, args=self.arguments) + self.ending


class Passage(NamedTuple):
    kind: Kind
    # This says what it is, such as "Background". Only the title and the text are searched.
    caption: str
    place: Place
    title: str = ""
    text: str = ""
    when: datetime | None = None
    # Pages show the text through the `formatted` filter.
    is_formatted: bool = False


PassageShelf = Shelf[Passage]
PassageShelves = Shelves[Passage]


def page_query(earlier: int, on_a_page: int) -> str:
    """Return the query of the page that shows an item, from how many are listed before it."""
    return f"?page={earlier // on_a_page + 1}" if earlier >= on_a_page else ""
