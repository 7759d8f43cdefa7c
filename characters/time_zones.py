"""Which time zone a request's dates are in.

It starts as the browser's. Fetching a campaign, or a character in one, switches to the campaign's:
`campaigns.access.member_of` and `characters.loading.get_access` have its ruleset at hand, so that
costs no query.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from rulesapp.time_zones import zone_named

# static/time-zone.js sets it.
COOKIE = "time_zone"

Handler = Callable[[HttpRequest], HttpResponse]


def browser_zone(request: HttpRequest) -> str:
    """Its name, or nothing if the browser has given none that is known."""
    name = request.COOKIES.get(COOKIE, "")
    return name if zone_named(name) else ""


def start_in_browser_zone(get_response: Handler) -> Handler:
    """Without one, in the site's. No zone outlasts the request that chose it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(browser_zone(request) or None):
            return get_response(request)

    return middleware
