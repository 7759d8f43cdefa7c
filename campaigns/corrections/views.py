"""What staff can do for a character that the rules would not: exceptions, refunds and rebuilds."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, editing_as_staff, staff_of
from campaigns.corrections import rebuilds, refunds
from campaigns.corrections.forms import RefundForm, WaiverForm
from campaigns.pages import campaign_page
from characters.forms import ReasonForm
from characters.http import Request, cleaned_or_refused, post_action, saved_response
from characters.lifecycle.changes import require_unfrozen
from characters.saving import save_character
from rulesapp.engine import waivers


@post_action
def add_waiver(request: Request, pk: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (_, loaded):
        require_unfrozen(loaded)
        form = WaiverForm(request.POST, loaded=loaded)
        data = cleaned_or_refused(form)
        build = waivers.add_waiver(loaded.build, form.rules[data["rule"]], reason=data["reason"])
        save_character(loaded, build=build)
    return saved_response()


@post_action
def end_waiver(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (_, loaded):
        require_unfrozen(loaded)
        ending = (entry for entry in loaded.build.history if entry.id == entry_id)
        save_character(loaded, build=waivers.end_waivers(loaded.build, ending))
    return saved_response()


@post_action
def grant_rebuild(request: Request, pk: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (_, loaded):
        reason = cleaned_or_refused(ReasonForm(request.POST))["reason"]
        rebuilds.grant_rebuild(loaded, reason=reason)
    return saved_response()


@post_action
def call_off_rebuild(request: Request, pk: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (_, loaded):
        rebuilds.call_off_rebuilds(loaded)
    return saved_response()


@login_required
@require_GET
def show_refunds(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    context = {"owed": refunds.refunds_owed(member), "form": RefundForm(None, member=member)}
    return campaign_page(request, member, "campaigns/corrections/refunds.html", **context)


@post_action
def pay_refunds(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        form = RefundForm(request.POST, member=member)
        tickets = set(cleaned_or_refused(form)["refunds"])
        paid = form.save()
    if paid:
        total = f"{sum(each.share.amount for each in paid)} {member.campaign.engine.xp_name}"
        whom = paid[0].loaded.character.name if len(paid) == 1 else f"{len(paid)} characters"
        messages.success(request, f"Refunded {total} to {whom}.")
    if sum(len(each.refunds) for each in paid) < len(tickets):
        messages.info(request, "Some that you ticked were already refunded, or have changed.")
    return redirect("campaigns:refunds", slug)
