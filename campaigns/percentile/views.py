"""The GM's table: the game day, and checks rolled unseen."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, editing_as_staff, revision_of_characters, staff_of
from campaigns.pages import campaign_page
from campaigns.percentile import unseen
from campaigns.percentile.table import GmTable
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
    search_text,
    valid_form,
)
from characters.percentile.loading import own
from characters.percentile.play import days
from characters.percentile.play.forms import DayForm
from characters.play.game_days import campaign_day
from rulesapp.percentile.terms import Difficulty
from rulesapp.registry import PERCENTILE


@login_required
@require_GET
def show_table(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user, game=PERCENTILE)
    day = campaign_day(member.campaign.ruleset).number
    revision = f"{revision_of_characters(member)}-{day}"
    if has_seen(request, revision):
        return nothing_new()
    sought = search_text(request, "name")
    return campaign_page(
        request,
        member,
        "campaigns/percentile/table.html",
        table=GmTable(member, sought=sought, page=request.GET.get("page")),
        address=QueryDict(urlencode({"name": sought})),
        day=day,
        difficulties=list(Difficulty),
        revision=revision,
    )


@post_action
def move_day(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user, game=PERCENTILE) as member:
        ruleset = member.campaign.ruleset
        data = cleaned_or_refused(DayForm(request.POST))
        days.move_to_day(campaign_day(ruleset), ruleset=ruleset, **data)
    return saved_response()


@post_action
def roll_unseen(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user, game=PERCENTILE) as member:
        valid_form(unseen.UnseenRollForm(request.POST, member=member)).save()
    return saved_response()


@post_action
def reveal_or_discard_check(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (_, found):
        unseen.reveal_or_discard(own(found), entry_id, discard="discard" in request.POST)
    return saved_response()
