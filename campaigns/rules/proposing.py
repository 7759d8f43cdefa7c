"""The page between any form that changes rules and the change itself."""

from collections.abc import Mapping
from contextlib import suppress

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import changing
from campaigns.models import Member
from campaigns.rules import changes
from campaigns.rules.preview import Preview, Proposal
from campaigns.views.pages import campaign_page
from characters import limits
from characters.forms import LineField
from characters.http import Request
from characters.sending.receipts import run_once
from rulesapp.problems import Refused

NOT_CARRIED = {"csrfmiddlewaretoken", "confirmed", "change", "why"}


class _Outdated(Exception):
    pass


class WhyForm(forms.Form):
    why = LineField(
        label="Why?",
        help_text="Your players will read this.",
        max_length=limits.REASON,
        error_messages={"required": "Say why, in a few words."},
    )


def preview_or_apply(
    request: Request,
    member: Member,
    proposal: Proposal,
    *,
    carried: Mapping[str, str] | None = None,
) -> HttpResponse | None:
    """The preview sends the same fields, or `carried`, back to the same address.

    None asks for the form again. `Refused` says why the change can't be made.
    """
    if "change" in request.POST:
        return None
    confirming = "confirmed" in request.POST
    form = WhyForm(request.POST if confirming else None)
    if form.is_valid():
        # If it would now do something other than what was shown, it is previewed again.
        with suppress(_Outdated):
            why = form.cleaned_data["why"]
            return run_once(request, lambda: _apply(request, member, proposal, why=why))
    preview = Preview(member, proposal)
    if not (preview.differences or proposal.takes_back):
        raise Refused("unchanged", "That is how the rules stand already, so nothing changes.")
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    fields = sent if carried is None else carried.items()
    return campaign_page(
        request,
        member,
        "rules/preview",
        preview=preview,
        form=form,
        carried=[(name, value) for name, value in fields if name not in NOT_CARRIED],
        outdated=confirming and request.POST["confirmed"] != preview.shown,
    )


def _apply(request: Request, member: Member, proposal: Proposal, *, why: str) -> HttpResponse:
    with changing(member.campaign.slug, request.user) as locked:
        if locked.campaign.ruleset.version != member.campaign.ruleset.version:
            raise Refused("changed-elsewhere", "The rules changed a moment ago. Look again.")
        preview = Preview(locked, proposal, lock=True)
        if request.POST["confirmed"] != preview.shown:
            raise _Outdated
        changes.apply(preview, why=why)
    messages.success(request, "The rules are changed, and the players it touches are told.")
    return redirect("campaigns:rule_changes", member.campaign.slug)
