from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.utils.timezone import localdate
from django.views.decorators.http import require_GET

from campaigns.access import staff_of
from campaigns.exports.rows import history_rows, roster_rows
from campaigns.exports.spreadsheet import csv_download
from characters.http import Request


@login_required
@require_GET
def export_roster(request: Request, slug: str) -> HttpResponse:
    rows = roster_rows(staff_of(slug, request.user))
    return csv_download(f"{slug}-roster-{localdate()}.csv", rows)


@login_required
@require_GET
def export_xp_history(request: Request, slug: str) -> HttpResponse:
    rows = history_rows(staff_of(slug, request.user))
    return csv_download(f"{slug}-xp-{localdate()}.csv", rows)
