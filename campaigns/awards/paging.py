"""A form that lists the cast a page at a time, and keeps what is ticked or typed on the others."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from urllib.parse import urlencode
from uuid import UUID

from django.core.paginator import Paginator
from django.http import QueryDict

from campaigns.cast import CastLine
from campaigns.models import Campaign
from campaigns.summaries.reading import summary_values
from rulesapp.engine.builds import Build
from rulesapp.reference.views import LONGEST_QUERY
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.name_search import find_by_name
from rulesapp.text.names import tidy_line

ON_A_PAGE = 24
# This one hidden field holds the fields of all the other pages.
OTHER_PAGES = "other_pages"


def with_other_pages(sent: QueryDict) -> QueryDict:
    """Return what the form would have sent if the whole list had been on the page."""
    whole = sent.copy()
    for name, values in QueryDict(sent.get(OTHER_PAGES, "")).lists():
        whole.setlist(name, whole.getlist(name) + values)
    return whole


def is_turning_page(sent: QueryDict) -> bool:
    """Enter in the search box taps the form's main button, so a new search counts too."""
    return "turn_to" in sent or "tick" in sent or sent.get("find") != sent.get("found")


class CastPage:
    def __init__(
        self,
        campaign: Campaign,
        lines: Sequence[CastLine],
        sent: QueryDict,
        *,
        showing: CastLine | None = None,
    ) -> None:
        """`showing` turns to the page that has that line."""
        self.is_paged = len(lines) > ON_A_PAGE
        self.find = "" if showing else tidy_line(sent.get("find", ""))[:LONGEST_QUERY]
        self.found = find_by_name(lines, self.find, CastLine.names) if self.find else lines
        number: int | str | None = sent.get("turn_to") or sent.get("on_page")
        if showing:
            number = lines.index(showing) // ON_A_PAGE + 1
        elif sent.get("find") != sent.get("found"):
            number = 1
        self.page = Paginator(self.found, ON_A_PAGE).get_page(number)
        self.ids = {line.id for line in self.page}
        self.xp_held = _xp_held(campaign, self.ids)
        self.other_pages = ""

    def carry(self, fields: Iterable[tuple[UUID, str, object]]) -> None:
        """Take each character's id, field and value, and keep those that are not on this page."""
        self.other_pages = urlencode([(name, v) for pk, name, v in fields if pk not in self.ids])


def _xp_held(campaign: Campaign, ids: set[UUID]) -> dict[UUID, str]:
    nothing = campaign.engine.evaluate(rulebook_for(campaign.ruleset), Build()).xp
    unspent = summary_values(campaign, "xp_unspent", ids)
    return {pk: replace(nothing, unspent=amount).held for pk, amount in unspent.items()}
