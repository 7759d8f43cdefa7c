from collections.abc import Callable, Iterable

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import reverse
from django.utils.timezone import localdate
from django.views.decorators.http import require_http_methods

from campaigns.access import staff_of
from campaigns.exports.rows import Row, history_rows, roster_rows
from campaigns.exports.spreadsheet import csv_download
from campaigns.long_work import continue_as_staff_job
from campaigns.models import Member
from characters.http import Request
from characters.jobs.long_requests import takes_long
from characters.sending.receipts import outside_the_transaction


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def export_roster(request: Request, slug: str) -> HttpResponse:
    return _download(request, slug, "The roster as CSV", "roster", roster_rows)


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def export_xp_history(request: Request, slug: str) -> HttpResponse:
    return _download(request, slug, "The XP history as CSV", "xp", history_rows)


def _download(
    request: Request, slug: str, title: str, name: str, rows_for: Callable[[Member], Iterable[Row]]
) -> HttpResponse:
    """A POST only asks for a long one to be prepared."""
    member = staff_of(slug, request.user)
    roster = reverse("campaigns:roster", args=[slug])
    if takes_long(member.campaign.characters) and (
        job := continue_as_staff_job(request, member, title, back_url=roster)
    ):
        return job
    return csv_download(f"{slug}-{name}-{localdate()}.csv", rows_for(member))
