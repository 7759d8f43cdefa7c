from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns import awards
from campaigns.access import changing, staff_of
from campaigns.forms.awards import GroupAwardForm
from campaigns.in_play import can_earn, played_ids
from campaigns.roster import roster
from campaigns.views.pages import campaign_page
from characters.forms import ReasonForm
from characters.http import Request, action, cleaned, go
from rulesapp.names import listed

AWARDS_ON_A_PAGE = 15


@login_required
@require_http_methods(["GET", "POST"])
def award_xp(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    usual = awards.usual_award(campaign)
    form = GroupAwardForm(request.POST or None, member=member, initial={"amount": usual})
    if form.is_valid() and (award := form.save()):
        messages.success(request, "Awarded.")
        return redirect("campaigns:award", slug, award.pk)
    earners = set(can_earn(campaign).values_list("pk", flat=True))
    earlier = Paginator(campaign.awards.select_related("author"), AWARDS_ON_A_PAGE)
    return campaign_page(
        request,
        member,
        "award_xp",
        form=form,
        lines=[line for line in roster(member) if line.loaded.character.pk in earners],
        playing=played_ids(campaign),
        ticked=(request.POST or request.GET).getlist("characters"),
        earlier=earlier.get_page(request.GET.get("page")),
    )


@login_required
@require_GET
def award(request: Request, slug: str, award_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    given = get_object_or_404(member.campaign.awards, pk=award_id)
    receipts = awards.receipts(given, by=request.user)
    standing = [receipt for receipt in receipts if not receipt.is_reversed]
    spent = [receipt for receipt in standing if receipt.obstacle]
    return campaign_page(
        request,
        member,
        "award",
        award=given,
        receipts=receipts,
        spent=spent,
        warnings=awards.warnings(member.campaign, given.dated) if standing else [],
        reversible=len(standing) - len(spent),
    )


@action
def take_back(request: Request, slug: str, award_id: UUID) -> HttpResponse:
    with changing(slug, request.user) as member:
        given = get_object_or_404(member.campaign.awards, pk=award_id)
        reason = cleaned(ReasonForm(request.POST))["reason"]
        spent = awards.take_back(given, by=request.user, reason=reason)
    names = [receipt.loaded.character.name for receipt in spent]
    but = f", except for {listed(names)}, who had spent it or been rebuilt" if names else ""
    messages.success(request, f"The award is reversed{but}.")
    return go(request, reverse("campaigns:award", args=[slug, award_id]))
