from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.access import revision_of_characters, staff_of
from campaigns.models import Campaign
from campaigns.pages import campaign_page
from campaigns.roster.columns import Column
from campaigns.roster.forms import RosterForm
from campaigns.roster.rows import rows_of
from campaigns.roster.selection import query_for
from characters.http import Request, has_seen, nothing_new, post_action
from characters.models.play import PlayRevision
from characters.purse.ledger import has_purse

ROWS_ON_A_PAGE = 15


class Heading(NamedTuple):
    column: Column
    # This is the value of `aria-sort`, if the roster is sorted by the column.
    direction: str
    next_sort: str


PAGES_FOR_A_SELECTION = {"print": "campaigns:packs", "pay": "campaigns:money"}


@login_required
@require_GET
def show_roster(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    revision = revision_of_characters(member) + _revision_of_purses(member.campaign)
    if has_seen(request, revision):
        return nothing_new()
    form = RosterForm(request.GET, member=member)
    lines = form.filtered_and_sorted()
    page = Paginator(lines, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    return campaign_page(
        request,
        member,
        "campaigns/roster/roster.html",
        form=form,
        address=form.address,
        lines=lines,
        all_ids=" ".join(str(line.id) for line in lines),
        page=page,
        headings=[_heading(column, form.order) for column in form.columns],
        rows=rows_of(list(page), form.facts(among=[line.id for line in page]), form.columns),
        revision=revision,
    )


@post_action
def use_selection(request: Request, slug: str) -> HttpResponse:
    staff_of(slug, request.user)
    page = PAGES_FOR_A_SELECTION.get(request.POST.get("to", ""), "campaigns:award_xp")
    query = query_for(request, request.POST.getlist("characters"))
    return redirect(reverse(page, args=[slug], query=query))


def _revision_of_purses(campaign: Campaign) -> str:
    """A payment moves no character's own revision."""
    if not has_purse(campaign.ruleset):
        return ""
    revisions = PlayRevision.objects.filter(character__ruleset=campaign.ruleset_id)
    return f"-{revisions.aggregate(sum=Sum('number', default=0))['sum']}"


def _heading(column: Column, sort: str) -> Heading:
    up, down = column.key, f"-{column.key}"
    if sort in (up, down):
        return Heading(column, *(("ascending", down) if sort == up else ("descending", up)))
    return Heading(column, "", down if column.is_ranked else up)
