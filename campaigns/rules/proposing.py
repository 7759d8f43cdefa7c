"""The preview page, which stands between any form that changes rules and the change itself."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.long_work import BatchForm, continue_as_staff_job, save_if_still_valid
from campaigns.models import Member
from campaigns.pages import campaign_page
from campaigns.rules import changes
from campaigns.rules.preview import Preview, Proposal
from characters import limits
from characters.confirming import Consequence
from characters.forms import LineField
from characters.http import Request
from characters.jobs.long_requests import takes_long
from rulesapp.engine.problems import Refused

NOT_CARRIED = {"csrfmiddlewaretoken", "confirmed", "change", "why"}


class RuleChangeForm(BatchForm):
    why = LineField(
        label="Why?",
        help_text="Your players will read this.",
        max_length=limits.REASON,
        error_messages={"required": "Say why, in a few words."},
    )

    def __init__(self, data: Any, *, preview: Preview) -> None:
        super().__init__(data)
        self.preview = preview

    def full_clean(self) -> None:
        # A refusal here is of the change itself, and so is no error of this form.
        if self.locking:
            self.preview.lock_characters()
        super().full_clean()

    def consequences(self) -> list[Consequence]:
        return [self.preview.consequence]


def preview_or_apply(
    request: Request, member: Member, proposal: Proposal, *, carried: dict[str, str] | None = None
) -> HttpResponse | None:
    """Return the preview or the redirect after saving, or None if staff chose to go back.

    The preview posts the same fields, or `carried`, to the same address. A change that cannot be
    made raises `Refused`.
    """
    if "change" in request.POST:
        return None
    campaign = member.campaign
    if takes_long(campaign.characters):
        back_url = reverse("campaigns:house_rules", args=[campaign.slug])
        what = "A change of rules" if "confirmed" in request.POST else "A preview of new rules"
        if job := continue_as_staff_job(request, member, what, back_url=back_url):
            return job
    preview = Preview(member, proposal)
    if not (preview.differences or proposal.takes_back):
        raise Refused("unchanged", "That is how the rules stand already, so nothing changes.")
    form = RuleChangeForm(request.POST if "confirmed" in request.POST else None, preview=preview)

    def apply() -> HttpResponse:
        changes.apply_change(preview, why=form.cleaned_data["why"])
        messages.success(request, "The rules are changed, and the players it touches are told.")
        return redirect("campaigns:rule_changes", campaign.slug)

    if response := save_if_still_valid(request, member, form, apply):
        return response
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    fields = sent if carried is None else carried.items()
    return campaign_page(
        request,
        member,
        "campaigns/rules/preview.html",
        preview=preview,
        form=form,
        carried=[(name, value) for name, value in fields if name not in NOT_CARRIED],
        outdated=form.is_bound and form.data["confirmed"] != preview.consequence.token,
    )
