"""What a campaign's pages have in common."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaigns.models import Member
from campaigns.review.badges import WaitingCounts
from characters.http import Request

# Hundreds of phones leave a player's pages open between games, and nothing on them is urgent.
# They still ask at once on coming back into view.
SLOW_POLL_MS = 30_000


def campaign_page(request: Request, member: Member, template: str, **context: Any) -> HttpResponse:
    waiting = WaitingCounts(request.user)
    context |= {
        "member": member,
        "campaign": member.campaign,
        "waiting": waiting,
        "at_the_desk": waiting.for_staff_by_ruleset[member.campaign.ruleset_id],
    }
    return render(request, template, context)
