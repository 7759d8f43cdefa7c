"""The staff's page of slips, and what is done from it."""

from typing import NamedTuple
from urllib.parse import urlencode
from uuid import UUID, uuid4

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, staff_of
from campaigns.long_work import continue_as_staff_job
from campaigns.models import Campaign
from campaigns.models.slips import Slip
from campaigns.pages import campaign_page
from campaigns.slips import making
from campaigns.slips.forms import PlayerForm, PrintForm, ReadyMadesForm, VoidForm
from campaigns.slips.paper import SLIPS_AT_A_TIME, slips_pdf
from campaigns.slips.players import unclaimed_slips
from characters.http import (
    Request,
    cleaned_or_refused,
    post_action,
    saved_response,
    search_text,
    valid_form,
)
from characters.links import public_site
from characters.loading import load_as_staff
from characters.paper.downloads import asked_size, pdf_response
from characters.saving import bump_revision
from characters.sending.receipts import outside_the_transaction
from rulesapp.engine.problems import Refused
from rulesapp.text.name_search import find_by_name
from rulesapp.text.names import fold_name
from rulesapp.text.phrasing import count_in_words

SLIPS_ON_A_PAGE = 24


class ClaimedSlip(NamedTuple):
    id: UUID
    character: str
    member: str
    name_on_slip: str


@login_required
@require_GET
def list_slips(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    slips, codes = _unclaimed_in_order(campaign), making.claim_codes(campaign)
    claimed, sought = _claimed_in_order(campaign), search_text(request, "name")
    found = find_by_name(slips, sought, lambda slip: (slip.character.name, slip.player_name))
    page = Paginator(found, SLIPS_ON_A_PAGE).get_page(request.GET.get("page"))
    printed, batch = [slip for slip in page if slip.character_id in codes], request.GET.get("batch")
    found_claimed = find_by_name(
        claimed, sought, lambda each: (each.character, each.member, each.name_on_slip)
    )
    return campaign_page(
        request,
        member,
        "campaigns/slips/slips.html",
        count=len(slips),
        new=sum(slip.character_id not in codes for slip in slips),
        is_long=bool(sought) or max(len(slips), len(claimed)) > SLIPS_ON_A_PAGE,
        sought=sought,
        page=page,
        address=QueryDict(urlencode({"name": sought})),
        rows=[(slip, slip.character_id in codes) for slip in page],
        just_made=[s for s in slips if s.character_id in codes and str(s.batch) == batch],
        size=asked_size(request),
        site=public_site(request),
        claimed_count=len(claimed),
        claimed=found_claimed[:SLIPS_ON_A_PAGE],
        more_claimed=len(found_claimed[SLIPS_ON_A_PAGE:]),
        form=PrintForm(slips=[], initial={"size": request.session.get("paper_size")}),
        void_form=VoidForm(None, slips=printed) if printed else None,
        ready_mades_form=ReadyMadesForm(None, campaign=campaign),
    )


@post_action
def issue_slips(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        campaign, batch = member.campaign, uuid4()
        form = PrintForm(request.POST, slips=_unclaimed_in_order(campaign))
        data = cleaned_or_refused(form)
        chosen = form.chosen_ids(printed=making.claim_codes(campaign))
        making.issue_codes(campaign, chosen)
        campaign.slips.filter(character__in=chosen).update(batch=batch)
    request.session["paper_size"] = data["size"]
    query = {"batch": batch, "size": data["size"]}
    return redirect(reverse("campaigns:slips", args=[slug], query=query))


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def download_slips(request: Request, slug: str, batch: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign, size = member.campaign, asked_size(request)
    codes = making.claim_codes(campaign)
    slips = [
        s for s in _unclaimed_in_order(campaign) if s.batch == batch and s.character_id in codes
    ]
    if not slips:
        raise Http404
    back_url = reverse("campaigns:slips", args=[slug])
    if len(slips) > SLIPS_AT_A_TIME and (
        reply := continue_as_staff_job(request, member, "Slips", back_url=back_url)
    ):
        return reply
    pdf = slips_pdf(campaign, slips, size, site=public_site(request))
    return pdf_response(pdf, of=campaign.name, kind="slips")


@post_action
def void_slip(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        form = VoidForm(request.POST, slips=_unclaimed_in_order(member.campaign))
        making.void_code(member.campaign, cleaned_or_refused(form)["character"])
    messages.success(request, "That slip no longer works. Print a new one.")
    return redirect("campaigns:slips", slug)


@post_action
def add_ready_mades(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        starts = valid_form(ReadyMadesForm(request.POST, campaign=member.campaign)).chosen_starts()
        for start in starts:
            making.make_ready_made(member.campaign, start, by=request.user)
    messages.success(request, f"Made {count_in_words(len(starts), 'ready-made')}.")
    return redirect("campaigns:slips", slug)


@post_action
def set_player(request: Request, slug: str, pk: UUID) -> HttpResponse:
    """Say whom one of the campaign's own characters is for, or make it an NPC again."""
    with changing_campaign(slug, request.user) as member:
        campaign = member.campaign
        found = campaign.characters.filter(pk=pk)
        character = get_object_or_404(found)
        if character.owner_id:
            raise Refused("owned", f"{character.name} already has a player.")
        if "npc" in request.POST:
            campaign.slips.filter(character=character).delete()
            making.void_code(campaign, pk)
        else:
            typed = cleaned_or_refused(PlayerForm(request.POST))
            campaign.slips.update_or_create(character=character, defaults=typed)
        bump_revision(load_as_staff(found, request.user, lock=True)[0], staff_only=True)
    return saved_response()


def _unclaimed_in_order(campaign: Campaign) -> list[Slip]:
    """They go by player, as they are handed out, with the ready-mades last."""
    return sorted(
        unclaimed_slips(campaign)
        .select_related("character")
        .defer("character__background", "character__notes", "character__created_under"),
        key=lambda s: (not s.player_name, fold_name(s.player_name), fold_name(s.character.name)),
    )


def _claimed_in_order(campaign: Campaign) -> list[ClaimedSlip]:
    names = campaign.player_names()
    slips = campaign.slips.filter(character__in=campaign.characters.exclude(owner=None))
    rows = slips.values_list("character", "character__name", "character__owner", "player_name")
    found = (
        ClaimedSlip(pk, name, names.get(owner, ""), on_slip) for pk, name, owner, on_slip in rows
    )
    return sorted(found, key=lambda each: fold_name(each.character))
