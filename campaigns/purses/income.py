"""Income, paid on the first of each month. The worker calls `pay_income_due` again and again.

Each character has the moment up to which its paydays are settled. That moves on in the transaction
that pays it, so neither a crash nor a second server can pay a month twice or skip one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, tzinfo
from itertools import takewhile
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.news.telling import tell_players
from campaigns.purses.dealings import money_tiding
from campaigns.purses.staff_changes import lock_characters
from campaigns.slips.players import players_characters
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import Character, EntryRow
from characters.play import records
from characters.purse.ledger import has_purse, opening_marks, wealth_on
from characters.purse.months import first_of_month, month_note
from rulesapp.engine.money import MoneyKind, money_in_words

# Other writers get their turn between batches.
CHARACTERS_AT_ONCE = 100


class Owed(NamedTuple):
    loaded: LoadedCharacter
    by_month: dict[date, int]


def pay_income_due() -> None:
    now = timezone.now()
    for campaign in Campaign.objects.select_related("ruleset"):
        if not has_purse(campaign.ruleset):
            continue
        zone = campaign.ruleset.zone
        latest = _payday(first_of_month(now.astimezone(zone).date()), zone)
        unsettled = campaign.approved_characters.filter(income_settled_at__lt=latest)
        ids = list(unsettled.values_list("pk", flat=True))
        for start in range(0, len(ids), CHARACTERS_AT_ONCE):
            batch = unsettled.filter(pk__in=ids[start : start + CHARACTERS_AT_ONCE])
            pay_owed(campaign, work_out_owed(campaign, load_as_staff(batch, None), now), now)


def work_out_owed(campaign: Campaign, many: Sequence[LoadedCharacter], now: datetime) -> list[Owed]:
    """This is the slow part, and takes no lock."""
    ids, zone = [each.character.pk for each in many], campaign.ruleset.zone
    earners = set(players_characters(campaign).filter(pk__in=ids).values_list("pk", flat=True))
    pauses = list(campaign.income_pauses.all())
    since = min((each.character.income_settled_at for each in many), default=now)
    recent = EntryRow.objects.filter(character__in=ids, made_at__gt=since)
    made_at: dict[UUID | None, datetime] = dict(recent.values_list("pk", "made_at"))

    def income_on(payday: datetime, loaded: LoadedCharacter) -> int:
        if loaded.character.pk not in earners or any(each.covers(payday) for each in pauses):
            return 0
        build = loaded.build
        by_then = tuple(takewhile(lambda e: made_at.get(e.id, since) <= payday, build.history))
        if by_then == build.history:
            return wealth_on(loaded.sheet).monthly
        sheet = loaded.engine.evaluate(loaded.book, replace(build, history=by_then))
        return wealth_on(sheet).monthly

    def owed_to(loaded: LoadedCharacter) -> Owed:
        paydays = _paydays_between(loaded.character.income_settled_at, now, zone)
        return Owed(
            loaded, {day.date(): sum_ for day in paydays if (sum_ := income_on(day, loaded))}
        )

    return [owed_to(loaded) for loaded in many]


@transaction.atomic
def pay_owed(campaign: Campaign, owed: Sequence[Owed], now: datetime) -> None:
    """A character that has changed since it was worked out is left for the next round."""
    Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk).exists()
    locked = lock_characters(each.loaded.character.pk for each in owed)
    unchanged = [each for each in owed if _is_unchanged(each.loaded.character, locked)]
    ids = [each.loaded.character.pk for each in unchanged]
    notes = {month_note(month) for each in unchanged for month in each.by_month}
    incomes = records.standing_marks().filter(character__in=ids, kind=MoneyKind.INCOME)
    taken = set(incomes.filter(note__in=notes).values_list("character", "note"))
    marks, tidings = [], []
    for loaded, by_month in unchanged:
        character = loaded.character
        marks += opening_marks(loaded) if by_month else []
        for month, amount in by_month.items():
            note = month_note(month)
            if (character.pk, note) not in taken:
                marks.append(
                    records.new_mark(character, MoneyKind.INCOME, amount=amount, note=note)
                )
                words = f"{character.name} got {money_in_words(amount)} of income for {month:%B}"
                tidings.append(money_tiding(character, words))
    records.add_marks(marks)
    tell_players(tidings)
    Character.objects.filter(pk__in=ids).update(income_settled_at=now)


def next_payday(campaign: Campaign) -> date | None:
    """There is none while income is paused."""
    if campaign.income_pauses.filter(ended=None).exists():
        return None
    return first_of_month(campaign.ruleset.today(), months_on=1)


def set_paused(campaign: Campaign, *, paused: bool) -> None:
    """The campaign must be locked."""
    if paused:
        campaign.income_pauses.get_or_create(ended=None)
    else:
        campaign.income_pauses.filter(ended=None).update(ended=timezone.now())


def _is_unchanged(seen: Character, locked: dict[UUID, Character]) -> bool:
    facts = ("staff_revision", "income_settled_at", "purse_opening")
    found = locked.get(seen.pk)
    return found is not None and all(getattr(found, it) == getattr(seen, it) for it in facts)


def _paydays_between(settled_at: datetime, now: datetime, zone: tzinfo) -> Iterator[datetime]:
    month = first_of_month(settled_at.astimezone(zone).date(), months_on=1)
    while (payday := _payday(month, zone)) <= now:
        yield payday
        month = first_of_month(month, months_on=1)


def _payday(month: date, zone: tzinfo) -> datetime:
    return datetime.combine(month, time.min, zone)
