"""The preview page, which stands between any form that changes rules and the change itself."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import changing_campaign
from campaigns.models import Member
from campaigns.pages import campaign_page
from campaigns.rules import changes
from campaigns.rules.preview import Preview, Proposal
from characters import limits
from characters.confirming import ConfirmingForm, Consequence
from characters.forms import LineField
from characters.http import Request
from characters.sending.receipts import run_once
from rulesapp.engine.problems import Refused

NOT_CARRIED = {"csrfmiddlewaretoken", "confirmed", "change", "why"}


class RuleChangeForm(ConfirmingForm):
    why = LineField(
        label="Why?",
        help_text="Your players will read this.",
        max_length=limits.REASON,
        error_messages={"required": "Say why, in a few words."},
    )

    def __init__(self, data: Any, *, preview: Preview) -> None:
        super().__init__(data)
        self.preview = preview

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
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    fields = sent if carried is None else carried.items()
    kept = [(name, value) for name, value in fields if name not in NOT_CARRIED]

    def show_preview(form: RuleChangeForm) -> HttpResponse:
        preview = form.preview
        outdated = form.is_bound and form.data["confirmed"] != preview.consequence.token
        context = {"preview": preview, "form": form, "carried": kept, "outdated": outdated}
        return campaign_page(request, member, "campaigns/rules/preview.html", **context)

    def apply_if_confirmed() -> HttpResponse:
        with changing_campaign(member.campaign.slug, request.user) as locked:
            if locked.campaign.ruleset.version != member.campaign.ruleset.version:
                raise Refused("changed-elsewhere", "The rules changed a moment ago. Look again.")
            form = RuleChangeForm(request.POST, preview=_make_preview(locked, proposal, lock=True))
            if not form.is_valid():
                return show_preview(form)
            changes.apply_change(form.preview, why=form.cleaned_data["why"])
        messages.success(request, "The rules are changed, and the players it touches are told.")
        return redirect("campaigns:rule_changes", member.campaign.slug)

    if "confirmed" in request.POST:
        return run_once(request, apply_if_confirmed)
    return show_preview(RuleChangeForm(None, preview=_make_preview(member, proposal)))


def _make_preview(member: Member, proposal: Proposal, *, lock: bool = False) -> Preview:
    preview = Preview(member, proposal, lock=lock)
    if not (preview.differences or proposal.takes_back):
        raise Refused("unchanged", "That is how the rules stand already, so nothing changes.")
    return preview
