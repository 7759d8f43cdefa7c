"""The day in the game's world, which goes with a character from one calendar to the next.

A campaign's characters share its calendar, and any other character keeps its own. In a game that
counts no days, nothing here changes anything.
"""

from collections.abc import Sequence
from uuid import UUID

from characters.loading import LoadedCharacter
from characters.models import Character, State
from characters.models.play import Calendar
from characters.saving import save_character
from rulesapp.engine.days import Day
from rulesapp.models import Ruleset

# A campaign has no stored calendar until it needs one. Until then, this is its day.
UNUSED = Day(1, "unused")


def campaign_day(ruleset: Ruleset, *, to_record: bool = False) -> Day:
    """`to_record` stores the calendar, since an entry names it to tell campaigns' days apart."""
    found = Calendar.objects.filter(ruleset=ruleset).first()
    if found is None and to_record:
        found = Calendar.objects.get_or_create(ruleset=ruleset, defaults={"day": UNUSED.number})[0]
    return _day_on(found) if found else UNUSED


def _day_on(calendar: Calendar) -> Day:
    return Day(calendar.day, calendar.pk.hex[:8])


def own_day(character: Character) -> int | None:
    return Calendar.objects.filter(character=character).values_list("day", flat=True).first()


def carry_into_campaign(loaded: LoadedCharacter) -> LoadedCharacter:
    """Put a character on its campaign's calendar, as the campaign accepts its history."""
    days, character = loaded.engine.days, loaded.character
    if days is None or not loaded.build.finished:
        return loaded
    today = campaign_day(character.ruleset, to_record=True)
    return save_character(loaded, build=days.join(loaded.sheet, own_day(character), today))


def carry_out_of_campaign(loaded: LoadedCharacter) -> LoadedCharacter:
    """Give a character its own calendar. Call this before it is taken out of its campaign."""
    if not _uses_campaign_calendar(loaded):
        return loaded
    return _start_own_calendar(loaded, campaign_day(loaded.character.ruleset))


def carry_to_rebuild(new: LoadedCharacter, old: LoadedCharacter) -> LoadedCharacter:
    """Tell an approved rebuild on which days the old sheet's skills have had their xp."""
    if (days := new.engine.days) is None:
        return new
    calendar = campaign_day(old.character.ruleset).calendar
    return save_character(new, build=days.inherit(new.sheet, old.sheet, calendar))


def days_reached(many: Sequence[LoadedCharacter]) -> dict[UUID, Day]:
    """Return the day that each character has reached, by its id, for those that have one."""
    own = Calendar.objects.filter(character__in=[each.character.pk for each in many])
    found = {pk: Day(number) for pk, number in own.values_list("character", "day")}
    members = list(filter(_uses_campaign_calendar, many))
    shared = Calendar.objects.filter(ruleset__in={each.character.ruleset_id for each in members})
    todays = {calendar.ruleset_id: _day_on(calendar) for calendar in shared}
    for each in members:
        assert each.engine.days is not None
        pk, today = each.character.pk, todays.get(each.character.ruleset_id, UNUSED)
        before = found[pk].number if pk in found else None
        build, number = each.engine.days.leave(each.sheet, before, today)
        # An unseen roll may be all that made the calendar, so it is named only where xp went by it.
        found[pk] = Day(number) if build == each.build else today
    return found


def carry_from_file(loaded: LoadedCharacter, day: Day | None) -> LoadedCharacter:
    """Start a newly imported character's calendar at the day that its file gave."""
    if day and day.calendar and loaded.build.finished:
        return _start_own_calendar(loaded, day)
    if day:
        Calendar.objects.create(character=loaded.character, day=day.number)
    return loaded


def _uses_campaign_calendar(loaded: LoadedCharacter) -> bool:
    character = loaded.character
    is_in_play = loaded.build.finished and character.state != State.APPLYING
    return loaded.engine.days is not None and character.ruleset.reviewed and is_in_play


def _start_own_calendar(loaded: LoadedCharacter, left: Day) -> LoadedCharacter:
    assert loaded.engine.days is not None
    build, number = loaded.engine.days.leave(loaded.sheet, own_day(loaded.character), left)
    Calendar.objects.update_or_create(character=loaded.character, defaults={"day": number})
    return save_character(loaded, build=build)
