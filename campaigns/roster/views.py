from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_GET

from campaigns.access import revision_of_characters, staff_of
from campaigns.pages import campaign_page
from campaigns.roster.columns import Column
from campaigns.roster.facts import cast_facts
from campaigns.roster.forms import RosterForm
from characters.http import Request, has_seen, nothing_new

ROWS_ON_A_PAGE = 20


class Heading(NamedTuple):
    column: Column
    # This is the value of `aria-sort`, if the roster is sorted by the column.
    direction: str
    next_sort: str


@login_required
@require_GET
def show_roster(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    revision = revision_of_characters(member)
    if has_seen(request, revision):
        return nothing_new()
    form = RosterForm(request.GET, campaign=member.campaign)
    rows = form.filtered_and_sorted(cast_facts(member, form.who_has))
    page = Paginator(rows, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    rated = [(column.label, column.rating) for column in form.columns if column.rating]
    return campaign_page(
        request,
        member,
        "campaigns/roster/roster.html",
        form=form,
        address=form.address,
        lines=rows,
        page=page,
        headings=[_heading(column, form.order) for column in form.columns],
        shown=[(row, [(label, rating(row.facts)) for label, rating in rated]) for row in page],
        revision=revision,
    )


def _heading(column: Column, sort: str) -> Heading:
    up, down = column.key, f"-{column.key}"
    if sort in (up, down):
        return Heading(column, *(("ascending", down) if sort == up else ("descending", up)))
    return Heading(column, "", down if column.is_ranked else up)
