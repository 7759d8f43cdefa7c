"""Carries the roster's selection to another page. Proxies refuse an address with many ids."""

from uuid import uuid4

from django.http import HttpRequest

# nginx allows 4 KB for a reply's headers, and each id takes 48 bytes.
MOST_IN_AN_ADDRESS = 50
SESSION_KEY = "roster_selection"


def query_for(request: HttpRequest, ids: list[str]) -> dict[str, list[str]]:
    """Return an address's query for these ids. The session keeps the latest long selection."""
    if len(ids) <= MOST_IN_AN_ADDRESS:
        return {"characters": ids}
    key = uuid4().hex
    request.session[SESSION_KEY] = {key: ids}
    return {"selection": [key]}


def selected_ids(request: HttpRequest) -> list[str]:
    """An older selection's address ticks nobody, and never those of a newer one."""
    kept: dict[str, list[str]] = request.session.get(SESSION_KEY, {})
    return kept.get(request.GET.get("selection", ""), request.GET.getlist("characters"))
