"""Which time zone a request's dates are in.

It starts as the browser's. Fetching a campaign, or a character in one, switches to the campaign's:
`campaigns.access.member_of` and `characters.loading.get_access` have its ruleset at hand, so that
costs no query.
"""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from characters.http import Handler
from rulesapp.time_zones import zone_named

# static/site/time-zone.js sets it.
COOKIE = "time_zone"


def browser_zone(request: HttpRequest) -> str:
    """Return the zone's name, or "" if the browser has given none that is known."""
    name = request.COOKIES.get(COOKIE, "")
    return name if zone_named(name) else ""


def start_in_browser_zone(get_response: Handler) -> Handler:
    """The site's zone stands in for an unknown one. No zone outlasts its request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(browser_zone(request) or None):
            return get_response(request)

    return middleware
