"""What a search looks through: short pieces of text, each with the place that shows it."""

from datetime import datetime
from enum import Enum
from typing import NamedTuple

from django.urls import reverse

from rulesapp.text.shelves import Shelf


class Kind(Enum):
    """Between matches that are equally good, the earlier kind comes first."""

    characters = "Characters"
    players = "Players"
    notes = "Notes"
    secrets = "Secrets"
    sheets = "Sheets"
    games = "Games"
    rumours = "Rumours"
    downtime = "Downtime"
    comments = "Comments"
    money = "Money and kit"
    memorial = "Memorial"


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


def page_query(earlier: int, on_a_page: int) -> str:
    """Return the query of the page that shows an item, from how many are listed before it."""
    return f"?page={earlier // on_a_page + 1}" if earlier >= on_a_page else ""
