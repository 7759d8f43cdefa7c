"""Income, paid on the first of each month. The worker calls `pay_income_due` again and again.

Each character has the moment up to which its paydays are settled. That moves on in the transaction
that pays it, so neither a crash nor a second server can pay a month twice or skip one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, tzinfo
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.news.telling import Tiding, tell_players
from campaigns.purses.dealings import money_tiding
from campaigns.slips.players import players_characters
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import Character, EntryRow
from characters.models.play import MarkRow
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


def pay_owed(campaign: Campaign, owed: Sequence[Owed], now: datetime) -> None:
    """A character that has changed since it was worked out is left for the next round."""
    incomes = [
        _income_of(loaded.character, month, amount)
        for loaded, by_month in owed
        for month, amount in by_month.items()
    ]
    openings = [mark for each in owed if each.by_month for mark in opening_marks(each.loaded)]
    with transaction.atomic():
        Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk).exists()
        ids = _lock_unchanged([each.loaded.character for each in owed])
        paid = records.standing_marks().filter(character__in=ids, kind=MoneyKind.INCOME)
        notes = {mark.note for mark, _ in incomes}
        taken = set(paid.filter(note__in=notes).values_list("character", "note"))
        due = {
            mark: tiding
            for mark, tiding in incomes
            if mark.character_id in ids and (mark.character_id, mark.note) not in taken
        }
        records.add_marks([*(mark for mark in openings if mark.character_id in ids), *due])
        tell_players(due.values())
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


def _lock_unchanged(characters: Sequence[Character]) -> set[UUID]:
    """Lock them all, and return the ids of those that are still as they were read."""
    facts = ("pk", "staff_revision", "income_settled_at", "purse_opening")
    read = set(map(attrgetter(*facts), characters))
    stored = Character.objects.filter(pk__in=[each.pk for each in characters]).order_by("pk")
    return {row[0] for row in stored.select_for_update().values_list(*facts) if row in read}


def _income_of(character: Character, month: date, amount: int) -> tuple[MarkRow, Tiding]:
    mark = records.new_mark(character, MoneyKind.INCOME, amount=amount, note=month_note(month))
    words = f"{character.name} got {money_in_words(amount)} of income for {month:%B}"
    return mark, money_tiding(character, words)


def _paydays_between(settled_at: datetime, now: datetime, zone: tzinfo) -> Iterator[datetime]:
    month = first_of_month(settled_at.astimezone(zone).date(), months_on=1)
    while (payday := _payday(month, zone)) <= now:
        yield payday
        month = first_of_month(month, months_on=1)


def _payday(month: date, zone: tzinfo) -> datetime:
    return datetime.combine(month, time.min, zone)
