"""Game days. A campaign's characters share its calendar; any other keeps its own."""

from typing import Any

from characters.loading import Access
from characters.models import Character
from characters.models.play import Calendar
from characters.percentile.loading import Loaded
from rulesapp.models import Ruleset
from rulesapp.percentile.checks import FIRST_DAY, Day, latest_day
from rulesapp.problems import Refused

# Stands for a campaign's calendar until its first check, when no xp has gone by it.
UNUSED = "unused"


def campaign_day(ruleset: Ruleset, *, for_a_check: bool = False) -> Day:
    """A check needs a stored calendar, whose id tells its days from any other campaign's."""
    found = Calendar.objects.filter(ruleset=ruleset).first()
    if found is None and for_a_check:
        found = Calendar.objects.get_or_create(ruleset=ruleset, defaults={"day": FIRST_DAY})[0]
    return Day(found.day, found.pk.hex[:8]) if found else Day(FIRST_DAY, UNUSED)


def today(loaded: Loaded, *, for_a_check: bool = False) -> Day:
    character = loaded.character
    if character.ruleset.reviewed:
        return campaign_day(character.ruleset, for_a_check=for_a_check)
    # One that came from a file has no calendar, and goes on from its history.
    return Day(_stored_day(character) or latest_day(loaded.build))


def revision_for(viewer: Access) -> str:
    character = viewer.character
    if character.ruleset.reviewed:
        return f"{viewer.revision}-{campaign_day(character.ruleset).number}"
    return f"{viewer.revision}-{_stored_day(character)}"


def _stored_day(character: Character) -> int:
    return Calendar.objects.filter(character=character).values_list("day", flat=True).first() or 0


def move(now: Day, *, shown: int, to: int, **whose: Any) -> None:
    """`whose` is the `ruleset` or the `character`, with its campaign or itself locked."""
    if to == now.number:
        return
    if shown != now.number:
        raise Refused("changed", f"It is already day {now.number}, so the day was not moved.")
    Calendar.objects.update_or_create(defaults={"day": to}, **whose)
