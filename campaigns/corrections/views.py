"""What staff can do for a character that the rules would not: exceptions, refunds and rebuilds."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaigns.access import editing_as_staff, staff_of
from campaigns.corrections import rebuilds, refunds
from campaigns.corrections.forms import RefundForm, WaiverForm
from campaigns.long_work import continue_as_staff_job, save_if_still_valid
from campaigns.models import Member
from campaigns.pages import campaign_page
from characters.forms import ReasonForm
from characters.http import Request, cleaned_or_refused, post_action, saved_response, valid_form
from characters.jobs.long_requests import takes_long
from characters.lifecycle.changes import require_unfrozen
from characters.saving import save_character
from characters.sending.receipts import outside_the_transaction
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


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def show_refunds(request: Request, slug: str) -> HttpResponse:
    """A POST only asks for a long list to be worked out."""
    member = staff_of(slug, request.user)
    if job := _as_job_if_long(request, member, "The list of refunds", "campaigns:house_rules"):
        return job
    context = {"owed": refunds.RefundsOwed(member).load(), "form": RefundForm(None, member=member)}
    return campaign_page(request, member, "campaigns/corrections/refunds.html", **context)


@outside_the_transaction
@post_action
def pay_refunds(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    if job := _as_job_if_long(request, member, "Refunds", "campaigns:refunds"):
        return job
    form = RefundForm(request.POST, member=member)
    response = save_if_still_valid(request, member, form, lambda: _pay(request, form))
    valid_form(form)
    assert response
    return response


def _as_job_if_long(request: Request, member: Member, what: str, back: str) -> HttpResponse | None:
    if not takes_long(member.campaign.approved_characters):
        return None
    back_url = reverse(back, args=[member.campaign.slug])
    return continue_as_staff_job(request, member, what, back_url=back_url)


def _pay(request: Request, form: RefundForm) -> HttpResponse:
    campaign, paid = form.member.campaign, form.save()
    if paid:
        total = f"{sum(each.share.amount for each in paid)} {campaign.engine.xp_name}"
        whom = paid[0].share.character.name if len(paid) == 1 else f"{len(paid)} characters"
        messages.success(request, f"Refunded {total} to {whom}.")
    if form.left_waiting:
        rest = f"Characters still to be refunded: {form.left_waiting:,}."
        messages.info(request, f"That is as many as can be paid at once. {rest}")
    elif sum(len(each.refunds) for each in paid) < len(form.tickets):
        messages.info(request, "Some that you ticked were already refunded, or have changed.")
    return redirect("campaigns:refunds", campaign.slug)
