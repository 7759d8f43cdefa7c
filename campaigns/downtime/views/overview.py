"""The staff's pages for a whole downtime: its actions, its deadline and its release."""

from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Case, Count, Max, Q, When
from django.db.models.functions import Lower
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, staff_of
from campaigns.cast import CastLine, list_cast
from campaigns.downtime import opening
from campaigns.downtime.effects import attachments_in_words
from campaigns.downtime.games import downtime_game
from campaigns.downtime.reading import actions_for_staff, heading_of
from campaigns.downtime.releasing import ReleaseForm
from campaigns.downtime.results import is_outdated
from campaigns.downtime.spending import acting_characters, current_downtime, shortfalls
from campaigns.long_work import continue_as_staff_job, save_if_still_valid
from campaigns.models import Member
from campaigns.models.downtime import Downtime, DowntimeAction, DowntimeActions
from campaigns.pages import campaign_page
from characters.formatting import without_formatting
from characters.forms import fingerprint
from characters.http import (
    Request,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
    search_text,
    valid_form,
)
from characters.jobs.long_requests import takes_long
from characters.loading import load_as_staff
from characters.sending.receipts import outside_the_transaction
from rulesapp.text.name_search import find_by_name
from rulesapp.text.phrasing import count_in_words

ACTIONS_SHOWN = 10
CHARACTERS_SHOWN = 25
UNANSWERED = Q(released_at=None, is_answered=False)
READY = Q(released_at=None, is_answered=True)
FILTERS = {"unanswered": UNANSWERED, "ready": READY}


class Line(NamedTuple):
    action: DowntimeAction
    # The list has a heading wherever this changes.
    section: str
    heading: str
    text: str
    result: str
    attachments: list[str]
    is_outdated: bool
    shortfall: str


def overview_page(request: Request, member: Member, downtime: Downtime) -> HttpResponse:
    campaign, actions = member.campaign, actions_for_staff(member).filter(downtime=downtime)
    counts = actions.aggregate(
        all=Count("pk"),
        unanswered=Count("pk", filter=UNANSWERED),
        ready=Count("pk", filter=READY),
        changed_at=Max("changed_at"),
    )
    state = (downtime.closes_at, downtime.is_open, downtime.released_at, downtime.weeks)
    revision = fingerprint(repr((downtime.pk, state, counts)))
    if has_seen(request, revision):
        return nothing_new()
    address = QueryDict(mutable=True)
    address.update({k: v for k in ("by", "group", "only") if (v := search_text(request, k))})
    by_group = "by" in address or "group" in address
    page = Paginator(_arranged(actions, address, by_group=by_group), ACTIONS_SHOWN)
    shown = page.get_page(request.GET.get("page"))
    acting = acting_characters(campaign)
    return campaign_page(
        request,
        member,
        "campaigns/downtime/overview.html",
        downtime=downtime,
        counts=counts,
        first_unanswered=actions.filter(UNANSWERED).values_list("pk", flat=True).first(),
        lines=_lines(member, downtime, list(shown), by_group=by_group),
        page=shown,
        address=address,
        by_group=by_group,
        groups=actions.values_list("group").annotate(Count("pk")).order_by("group"),
        group_noun=downtime_game(campaign.ruleset).group_noun,
        deadline_form=opening.DeadlineForm(None, campaign=campaign, downtime=downtime),
        own_characters=acting.filter(owner=request.user).only("name"),
        has_unclaimed=acting.filter(owner=None).exists(),
        may_open=downtime.released_at and current_downtime(campaign) is None,
        revision=revision,
    )


def _arranged(actions: DowntimeActions, address: QueryDict, *, by_group: bool) -> DowntimeActions:
    actions = actions.filter(FILTERS.get(address.get("only", ""), Q()))
    if "group" in address:
        actions = actions.filter(group=address["group"])
    order = (Lower("character__name"), "character", "handed_in_at", "pk")
    # Rivals meet where points are spent, so those groups come first.
    first = (Case(When(unit="", then=1), default=0), "group", "-spent") if by_group else ()
    return actions.select_related("character").order_by(*first, *order)


def _lines(
    member: Member, downtime: Downtime, actions: list[DowntimeAction], *, by_group: bool
) -> list[Line]:
    ids = [action.character_id for action in actions if action.released_at is None]
    many = load_as_staff(member.campaign.characters.filter(pk__in=ids), member.user)
    lost, ruleset = shortfalls(actions, many, downtime), member.campaign.ruleset
    return [
        Line(
            action,
            action.group if by_group else action.character.name,
            heading_of(action),
            without_formatting(action.text),
            without_formatting(action.result),
            attachments_in_words(action, ruleset.engine),
            is_outdated(action, ruleset),
            lost.get(action.pk, ""),
        )
        for action in actions
    ]


@login_required
@require_http_methods(["GET", "POST"])
def open_downtime(request: Request, slug: str) -> HttpResponse:
    if request.method == "POST":
        return _open(request, slug)
    member = staff_of(slug, request.user)
    return campaign_page(request, member, "campaigns/downtime/open.html")


@post_action
def _open(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        downtime = valid_form(opening.DeadlineForm(request.POST, campaign=member.campaign)).save()
    messages.success(request, "The downtime is open, and the players have been told.")
    return redirect(downtime)


@post_action
def move_deadline(request: Request, slug: str, downtime_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        campaign = member.campaign
        downtime = get_object_or_404(campaign.downtimes, pk=downtime_id)
        if "close" in request.POST:
            opening.close_now(downtime)
        else:
            form = opening.DeadlineForm(request.POST, campaign=campaign, downtime=downtime)
            valid_form(form).save()
    return saved_response()


@login_required
@require_GET
def list_unclaimed(request: Request, slug: str, downtime_id: UUID) -> HttpResponse:
    member, typed = staff_of(slug, request.user), search_text(request, "q")
    downtime = get_object_or_404(member.campaign.downtimes, pk=downtime_id)
    cast = list_cast(member.campaign, acting_characters(member.campaign).filter(owner=None))
    pages = Paginator(find_by_name(cast, typed, CastLine.names), CHARACTERS_SHOWN)
    return campaign_page(
        request,
        member,
        "campaigns/downtime/unclaimed.html",
        downtime=downtime,
        page=pages.get_page(request.GET.get("page")),
        address=request.GET,
        typed=typed,
    )


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def release_results(request: Request, slug: str, downtime_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    downtime = get_object_or_404(member.campaign.downtimes, pk=downtime_id)
    form = ReleaseForm(request.POST, member=member, downtime=downtime)
    back_url = downtime.get_absolute_url()
    if takes_long(form.characters) and (
        started := continue_as_staff_job(request, member, "Downtime results", back_url=back_url)
    ):
        return started

    def save() -> HttpResponse:
        count = form.save()
        released = f"Released {count_in_words(count, 'result')}."
        messages.success(request, released if count else "The downtime has ended.")
        return redirect(downtime)

    return save_if_still_valid(request, member, form, save) or campaign_page(
        request, member, "campaigns/downtime/release.html", downtime=downtime, form=form
    )
