"""What a change to a character does to its purse and kit, so that none makes money from nothing."""

from django.utils import timezone

from characters.loading import LoadedCharacter
from characters.models import Character, State
from characters.models.play import KitRow, KitStatus
from characters.play import records
from characters.purse.ledger import has_purse, is_in_play, opening_marks, wealth_of
from rulesapp.engine.builds import Source
from rulesapp.engine.money import MoneyKind
from rulesapp.engine.problems import Refused

PURSE_COLUMNS = ["purse_opening", "purse_change"]


def keep_purse_and_kit_in_step(before: LoadedCharacter, after: LoadedCharacter) -> None:
    """`characters.saving` calls this under the character's lock. An ordinary tap makes no query."""
    was, now = before.character, after.character
    if was.ruleset_id != now.ruleset_id:
        _follow_move(now)
    elif has_purse(now.ruleset) and after.build.finished:
        if not before.build.finished:
            _forget_outdated_opening(after)
        elif before.build.history != after.build.history:
            _refuse_undoing_wealth_that_has_paid(before, after)
            _open_before_wealth_changes(before, after)
    if is_in_play(now) and not is_in_play(was):
        Character.objects.filter(pk=now.pk).update(income_settled_at=timezone.now())
        if was.is_provisional:
            # Staff were shown these with the rest of the character.
            waiting = [row for row in now.kit_rows if row.status == KitStatus.WAITING]
            _set_status(waiting, KitStatus.APPROVED)


def _set_status(rows: list[KitRow], status: KitStatus) -> None:
    for row in rows:
        row.status, row.asked_at = status, timezone.now()
    KitRow.objects.bulk_update(rows, ["status", "asked_at"])


def _follow_move(character: Character) -> None:
    """A character that joins as a draft brings only its choices, and no money from elsewhere."""
    campaign = character.ruleset
    status = KitStatus.WAITING if campaign.reviewed else KitStatus.APPROVED
    _set_status([row for row in character.kit_rows if not row.is_thing], status)
    if campaign.reviewed and character.state == State.DRAFT:
        money = records.standing_marks().filter(character=character, kind__in=list(MoneyKind))
        why = "It was from outside the campaign."
        elsewhere = money.exclude(made_in=campaign)
        records.add_marks([records.undoing_of(character, row, note=why) for row in elsewhere])
        character.refresh_from_db(fields=PURSE_COLUMNS)


def _forget_outdated_opening(approved: LoadedCharacter) -> None:
    """Otherwise a draft could open its purse as a rich character, and be approved as a poor one."""
    character = approved.character
    if character.purse_opening is None or character.rebuild_of_id or not character.ruleset.reviewed:
        return
    if character.purse_opening != wealth_of(approved).starting:
        openings = records.standing_marks().filter(character=character, kind=MoneyKind.OPENING)
        records.add_marks([records.undoing_of(character, row) for row in openings])
        character.refresh_from_db(fields=PURSE_COLUMNS)


def _open_before_wealth_changes(before: LoadedCharacter, after: LoadedCharacter) -> None:
    """Wealth that is gained or lost in play changes the income, and never the opening."""
    character = after.character
    if character.purse_opening is not None or not (
        character.ruleset.reviewed or character.purse_change
    ):
        return
    if wealth_of(before).starting != wealth_of(after).starting:
        records.add_marks(opening_marks(before))
        character.refresh_from_db(fields=PURSE_COLUMNS)


def _refuse_undoing_wealth_that_has_paid(before: LoadedCharacter, after: LoadedCharacter) -> None:
    character, added = after.character, after.build.history[len(before.build.history) :]
    undone = [entry.reverses for entry in added if entry.reverses and entry.source == Source.CHOSEN]
    if not (undone and character.ruleset.reviewed):
        return
    if (monthly := wealth_of(after).monthly) >= wealth_of(before).monthly:
        return
    earnings = records.standing_marks().filter(
        character=character,
        kind__in=(MoneyKind.INCOME, MoneyKind.GAIN),
        amount__gt=monthly,
        made_at__gte=character.entries.get(pk=undone[0]).made_at,
    )
    if earnings.exists():
        message = (
            f"That has already raised an income, so only the {character.staff} can reverse it."
        )
        raise Refused("has-paid", message)
