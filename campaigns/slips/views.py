"""The staff's page of slips, and what is done from it."""

from uuid import UUID, uuid4

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, staff_of
from campaigns.long_work import continue_as_staff_job
from campaigns.models import Campaign
from campaigns.models.moving_in import Slip
from campaigns.pages import campaign_page
from campaigns.slips import making
from campaigns.slips.forms import PlayerForm, PrintForm, ReadyMadesForm, VoidForm
from campaigns.slips.paper import SLIPS_AT_A_TIME, slips_pdf
from campaigns.slips.players import unclaimed_slips
from characters.http import Request, cleaned_or_refused, post_action, saved_response, valid_form
from characters.links import public_site
from characters.loading import load_as_staff
from characters.paper.downloads import asked_size, pdf_response
from characters.saving import bump_revision
from characters.sending.receipts import outside_the_transaction
from rulesapp.engine.problems import Refused
from rulesapp.text.names import fold_name
from rulesapp.text.phrasing import count_in_words


@login_required
@require_GET
def list_slips(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    slips, codes = _unclaimed_in_order(campaign), making.claim_codes(campaign)
    printed = [slip for slip in slips if slip.character_id in codes]
    names = campaign.player_names()
    claimed = campaign.slips.filter(character__in=campaign.characters.exclude(owner=None))
    return campaign_page(
        request,
        member,
        "campaigns/slips/slips.html",
        rows=[(slip, slip.character_id in codes) for slip in slips],
        all_printed=len(printed) == len(slips),
        just_made=[slip for slip in printed if str(slip.batch) == request.GET.get("batch")],
        size=asked_size(request),
        site=public_site(request),
        claimed=[
            (slip, names.get(slip.character.owner_id, ""))
            for slip in claimed.select_related("character").order_by("character__name")
        ],
        form=PrintForm(slips=slips, initial={"size": request.session.get("paper_size")}),
        void_form=VoidForm(None, slips=printed) if printed else None,
        ready_mades_form=ReadyMadesForm(None, campaign=campaign),
    )


@post_action
def issue_slips(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        campaign, batch = member.campaign, uuid4()
        data = cleaned_or_refused(PrintForm(request.POST, slips=_unclaimed_in_order(campaign)))
        making.issue_codes(campaign, data["characters"])
        campaign.slips.filter(character__in=data["characters"]).update(batch=batch)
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
        unclaimed_slips(campaign).select_related("character"),
        key=lambda s: (not s.player_name, fold_name(s.player_name), fold_name(s.character.name)),
    )
