"""The middleware that keeps each campaign's staff log."""

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from campaigns.team.recording import respond_and_record
from characters.http import Handler
from hitchpost.outages import outage_page


def record_staff_writes(get_response: Handler) -> Handler:
    """This runs inside `run_changes_once`, so that a change and its line share a transaction."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            return respond_and_record(request, get_response)
        except OperationalError as error:
            return outage_page(request, error)

    return middleware
