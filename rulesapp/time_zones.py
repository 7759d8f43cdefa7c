"""The time zones that a browser may report, and those that staff are offered."""

from datetime import tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone

# Outside these are only abbreviations, offsets and second names for the same places.
AREAS = (
    "Africa/",
    "America/",
    "Antarctica/",
    "Arctic/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
)


@cache
def _zone_names() -> frozenset[str]:
    """These include old names, such as Asia/Calcutta, which browsers still give."""
    return frozenset(available_timezones())


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in _zone_names() else None


def zone_in_force(in_a_campaign: bool, name: str) -> tzinfo:
    """A campaign uses its own zone, or the site's until it has one. Others use the reader's."""
    if not in_a_campaign:
        return timezone.get_current_timezone()
    return zone_named(name) or timezone.get_default_timezone()


def zone_label(name: str) -> str:
    """Put the city first, as in "Los Angeles (America)", so that typing it finds it."""
    if not name.startswith(AREAS):
        return name
    area, *_, city = name.split("/")
    return f"{city.replace('_', ' ')} ({area})"


def zone_choices(*also: str) -> list[tuple[str, str]]:
    names = {name for name in _zone_names() if name.startswith(AREAS)} | {"UTC", *also}
    return sorted(((name, zone_label(name)) for name in names), key=lambda choice: choice[::-1])
