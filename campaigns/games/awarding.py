"""The XP for a game. The page, the upload and the command all come through here."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import awards
from campaigns.models import Award, Campaign
from campaigns.models.games import AttendanceAward, CheckIn, Game
from characters.models import Character, EntryRow
from rulesapp.problems import Refused


@dataclass(frozen=True, slots=True)
class Plan:
    """What awarding would do just now."""

    shares: list[awards.Share]
    # Those who have their award for this game, and get no other.
    passed_over: list[Character]
    warnings: list[str]

    @property
    def total(self) -> int:
        return sum(share.amount for share in self.shares)

    @property
    def losers(self) -> list[awards.Share]:
        return [share for share in self.shares if share.lost]

    @property
    def losses_shown(self) -> str:
        return awards.losses_shown(self.shares)


def require_on(game: Game) -> None:
    if game.cancelled:
        raise Refused("cancelled", f"The game on {game.day} is cancelled.")


def awarded_so_far(game: Game) -> dict[UUID, int]:
    paid = game.attendance_awards.standing().values_list("character", "entry__paid")
    return {character: -(amount or 0) for character, amount in paid}


def plan(game: Game, amounts: Mapping[UUID, int], *, by: User | None) -> Plan:
    require_on(game)
    due = _still_due(game, amounts)
    passed_over = game.campaign.characters.filter(pk__in=amounts.keys() - due.keys())
    shares = awards.shares(game.campaign, due, by=by)
    warnings = awards.warnings(game.campaign, game.day, shares) if shares else []
    return Plan(shares, list(passed_over.order_by("name")), warnings)


def lock(game: Game) -> None:
    """Until the transaction ends, nobody else awards, cancels or checks in."""
    Campaign.objects.select_for_update(no_key=True).get(pk=game.campaign_id)
    game.refresh_from_db()


@transaction.atomic
def award_game(
    game: Game, amounts: Mapping[UUID, int], *, key: UUID, by: User | None, confirmed: str | None
) -> Award | None:
    """Check them in, and award those who have no award for this game. None if all have one."""
    lock(game)
    require_on(game)
    if sent_before := game.awards.filter(pk=key).first():
        return sent_before
    due = _still_due(game, amounts)
    if not due:
        return None
    award = awards.give(
        game.campaign, due, key=key, by=by, reason=str(game), dated=game.day, confirmed=confirmed
    )
    game.awards.add(award)
    _record(game, award)
    return award


def _still_due(game: Game, amounts: Mapping[UUID, int]) -> dict[UUID, int]:
    awarded = awarded_so_far(game)
    return {pk: amount for pk, amount in amounts.items() if pk not in awarded}


def _record(game: Game, award: Award) -> None:
    """The constraint on these rows would undo a second award that got past the lock."""
    made = EntryRow.objects.filter(one_time_key=award.pk).values_list("character", "pk")
    game.attendance_awards.taken_back().delete()
    AttendanceAward.objects.bulk_create(
        AttendanceAward(game=game, character_id=character, entry_id=entry)
        for character, entry in made
    )
    CheckIn.objects.bulk_create(
        (CheckIn(game=game, character_id=character) for character, _ in made), ignore_conflicts=True
    )
    game.touch()
