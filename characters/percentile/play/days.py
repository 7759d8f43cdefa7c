"""The game day, as the play screen shows it and moves it."""

from typing import Any

from characters.loading import Access
from characters.models.play import Calendar
from characters.percentile.loading import LoadedCharacter
from characters.play.game_days import campaign_day, own_day
from rulesapp.engine.days import Day
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play.checks import latest_day


def current_day(loaded: LoadedCharacter, *, for_a_check: bool = False) -> Day:
    character = loaded.character
    if character.ruleset.reviewed:
        return campaign_day(character.ruleset, to_record=for_a_check)
    # A character that has no calendar yet goes on from the last day in its history.
    number = own_day(character)
    return Day(number) if number else latest_day(loaded.build)


def revision_for(viewer: Access) -> str:
    character = viewer.character
    if character.ruleset.reviewed:
        return f"{viewer.revision}-{campaign_day(character.ruleset).number}"
    return f"{viewer.revision}-{own_day(character)}"


def move_to_day(now: Day, *, shown: int, to: int, **whose: Any) -> None:
    """Name the calendar by `ruleset=` or `character=`, and lock that campaign or character."""
    if to == now.number:
        return
    if shown != now.number:
        raise Refused("changed", f"It is already day {now.number}, so the day was not moved.")
    Calendar.objects.update_or_create(defaults={"day": to}, **whose)
