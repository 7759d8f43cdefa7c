from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, member_of, staff_of
from campaigns.models import Member
from campaigns.models.news import News
from campaigns.models.rumours import Audience
from campaigns.pages import campaign_page
from campaigns.rumours.forms import RumourForm
from campaigns.rumours.reading import rumours_for_player, rumours_for_staff
from characters.http import Request, post_action, search_text
from characters.sending.receipts import outside_the_transaction, run_once
from rulesapp.engine.problems import Refused
from rulesapp.text.names import tidy_line
from rulesapp.text.ranking import LONGEST_QUERY

RUMOURS_ON_A_PAGE = 10
NAMES_ON_A_PAGE = 24


@login_required
@require_GET
def list_rumours(request: Request, slug: str) -> HttpResponse:
    member = member_of(slug, request.user)
    rumours = rumours_for_staff(member) if member.is_staff else rumours_for_player(member)
    page = Paginator(rumours, RUMOURS_ON_A_PAGE).get_page(request.GET.get("page"))
    counts = {}
    if member.is_staff:
        news = News.objects.filter(rumour__in=list(page))
        counts = dict(news.values_list("rumour").annotate(Count("pk")))
    rows = [(rumour, counts.get(rumour.pk, 0)) for rumour in page]
    return campaign_page(request, member, "campaigns/rumours/list.html", page=page, rows=rows)


@login_required
@require_GET
def show_rumour(request: Request, slug: str, rumour_id: UUID) -> HttpResponse:
    member = member_of(slug, request.user)
    if not member.is_staff:
        rumour = get_object_or_404(rumours_for_player(member), pk=rumour_id)
        theirs = rumour.news.filter(
            character__owner=request.user, character__ruleset=member.campaign.ruleset_id
        )
        names = theirs.order_by("character__name").values_list("character__name", flat=True)
        return campaign_page(
            request, member, "campaigns/rumours/received.html", rumour=rumour, names=names
        )
    rumour = get_object_or_404(rumours_for_staff(member), pk=rumour_id)
    members = member.campaign.members.filter(user=OuterRef("reader"))
    recipients = (
        rumour.news.annotate(reader=Coalesce("user", "character__owner"))
        .annotate(player=Subquery(members.values("name")))
        .order_by(Coalesce("character__name", "player"), "pk")
        .values("character__name", "player", "is_read")
    )
    page = Paginator(recipients, NAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    return campaign_page(request, member, "campaigns/rumours/sent.html", rumour=rumour, page=page)


# Asking the roster a question can be slow, so only the sending holds the lock.
@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def write_rumour(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    form = RumourForm(request.POST or None, member=member, initial=_asked_for(request))
    if form.is_valid():
        try:
            return run_once(request, partial(_send, request, member, form))
        except Refused as refused:
            form.add_error(None, str(refused))
    typed = tidy_line(request.POST.get("find", ""))[:LONGEST_QUERY]
    return campaign_page(
        request,
        member,
        "campaigns/rumours/write.html",
        form=form,
        offered=form.offered(typed),
        typed=typed,
    )


def _asked_for(request: Request) -> dict[str, object]:
    """The roster links here with its query, or with the characters that are ticked."""
    if characters := request.GET.getlist("characters"):
        return {"audience": Audience.CHOSEN, "characters": characters}
    query = search_text(request, "has")
    return {"audience": Audience.QUERY, "query": query} if query else {}


def _send(request: Request, member: Member, form: RumourForm) -> HttpResponse:
    with changing_campaign(member.campaign.slug, request.user):
        rumour = form.save()
    messages.success(request, "Sent.")
    return redirect(rumour)


@login_required
@require_GET
def find_characters(request: Request, slug: str) -> HttpResponse:
    form = RumourForm(None, member=staff_of(slug, request.user), initial=_asked_for(request))
    offered = form.offered(search_text(request, "find"))
    return render(request, "campaigns/rumours/_offered.html", {"offered": offered})


@post_action
def take_back(request: Request, slug: str, rumour_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        rumour = get_object_or_404(member.campaign.rumours, pk=rumour_id)
        rumour.taken_back = True
        rumour.save(update_fields=["taken_back"])
    messages.success(request, "It is taken back.")
    return redirect(rumour)
