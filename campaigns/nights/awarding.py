"""One award for each player and game. Every page and command that gives one comes through here."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import median_low
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import dateformat, timezone

from campaigns.access import lock_campaign
from campaigns.awards import giving
from campaigns.awards.paging import ON_A_PAGE
from campaigns.in_play import earners_played_first
from campaigns.models import Award
from campaigns.models.nights import AttendanceAward, CheckIn, GameNight
from campaigns.slips.players import PlayerKey, Players
from campaigns.team.own_characters import ids_left_to_others, own_character_words
from characters.confirming import XP_CAP, Consequence
from characters.models import Character, EntryRow
from rulesapp.engine.problems import Refused
from rulesapp.text.names import fold_name

NAMING = ("name", "owner", "ruleset")


@dataclass(frozen=True, slots=True)
class PassedOver:
    """A character that gets nothing, unless staff ask for it by name."""

    character: Character
    amount: int
    why: str
    # The preview depends on this count, so that two desks cannot each add an award unseen.
    awards_held: int


@dataclass(frozen=True, slots=True)
class Plan:
    """What awarding would do just now."""

    shares: list[giving.Share]
    # Any of these whom staff have asked to award anyway also have a share.
    passed_over: list[PassedOver]
    # These tell of recent XP that was tied to no game, and may have been for this one.
    just_paid: list[str]
    warnings: list[str]
    # These tell of a bonus that staff may not give to their own character.
    held_back: list[str]

    @property
    def total(self) -> int:
        return sum(share.amount for share in self.shares)

    @property
    def losers(self) -> list[giving.Share]:
        return [share for share in self.shares if share.lost]

    @property
    def first_shares(self) -> list[giving.Share]:
        """The preview gives each of these a row, and the rest by `names_by_amount`."""
        return self.shares[:ON_A_PAGE]

    @property
    def names_by_amount(self) -> list[tuple[int, list[str]]]:
        names = defaultdict(list)
        for share in self.shares[ON_A_PAGE:]:
            names[share.amount].append(share.character.name)
        return sorted(names.items(), reverse=True)

    @property
    def consequence(self) -> Consequence:
        """This holds all that staff must have seen in the preview."""
        passed_over = [(each.character.pk, each.why, each.awards_held) for each in self.passed_over]
        losses = giving.losses_to_cap(self.shares)
        facts = (losses and losses.facts, passed_over, self.just_paid, self.held_back)
        return Consequence(XP_CAP if losses else "preview", facts)


@dataclass(frozen=True, slots=True)
class Paid:
    """What a character has had for a game, in all."""

    kept: int = 0
    lost: int = 0


def refuse_if_cancelled(game: GameNight) -> None:
    if game.cancelled:
        raise Refused("cancelled", f"The game on {game.day} is cancelled.")


def why_too_early(game: GameNight) -> str:
    if not game.is_to_come:
        return ""
    ruleset = game.campaign.ruleset
    day, today = (dateformat.format(each, "j F Y") for each in (game.day, ruleset.today()))
    return (
        f"The game of {day} is still to come, so it cannot be awarded yet. "
        f"It is {today} in the campaign's time zone, {ruleset.zone}."
    )


def awarded_so_far(game: GameNight) -> dict[UUID, Paid]:
    paid: dict[UUID, Paid] = {}
    rows = game.attendance_awards.standing()
    for pk, price, lost in rows.values_list("character", "entry__paid", "entry__forfeited"):
        before = paid.get(pk, Paid())
        paid[pk] = Paid(before.kept - (price or 0) - lost, before.lost + lost)
    return paid


def plan_award(
    game: GameNight, offered: giving.Shares, *, again: Collection[UUID] = (), locking: bool = False
) -> Plan:
    """`again` holds the characters that staff want awarded even if they would be passed over.

    Plan once without `locking`, so that little is left to do under the lock.
    """
    if locking:
        # Until the transaction ends, nobody else awards, cancels or checks in.
        lock_campaign(game.campaign)
        game.refresh_from_db()
    refuse_if_cancelled(game)
    if why_not := why_too_early(game):
        raise Refused("to-come", why_not)
    campaign, amounts = game.campaign, offered.amounts
    passed_over = list(_passed_over(game, amounts))
    passed_over.sort(key=lambda each: fold_name(each.character.name))
    left_out = {each.character.pk for each in passed_over} - set(again)
    shares = [each for each in offered.load(lock=locking) if each.character.pk not in left_out]
    extra = {each.character.pk for each in passed_over}
    shares, held_back = _hold_own_to_ordinary(game, shares, by=offered.by, extra=extra)
    since_the_game = Q(dated__range=(game.day, game.day + giving.LATELY))
    just_now = Q(made_at__gte=timezone.now() - timedelta(days=1))
    suspects = campaign.awards.filter(since_the_game | just_now, game=None)
    just_paid = giving.describe_payments(suspects, campaign.characters.filter(pk__in=amounts))
    warnings = giving.guide_line_warnings(campaign, game.day, shares) if shares else []
    return Plan(shares, passed_over, just_paid, warnings, held_back)


def award_game(game: GameNight, amounts: Mapping[UUID, int], *, by: User | None) -> Plan:
    """Award at once, without asking anyone about losses."""
    offered = giving.Shares(game.campaign, amounts, by=by)
    offered.load()
    reverse("home")  # A command's first link imports every view, which is too slow under the lock.
    with transaction.atomic():
        plan = plan_award(game, offered, locking=True)
        pay_plan(game, plan, by=by)
    return plan


def pay_plan(game: GameNight, plan: Plan, *, by: User | None, reason: str = "") -> Award | None:
    """Pay and check in those who have a share, in the transaction that locked for the plan."""
    if not plan.shares:
        return None
    reason = reason or str(game)
    award = giving.give_award(game.campaign, plan.shares, by=by, reason=reason, dated=game.day)
    game.awards.add(award)
    _record_attendance(game, award, extra={each.character.pk for each in plan.passed_over})
    return award


def _passed_over(game: GameNight, amounts: Mapping[UUID, int]) -> Iterator[PassedOver]:
    """An award counts against its character's player, wherever that character has since gone."""
    players = Players(game.campaign)
    paid_as = defaultdict(list)
    for row in game.attendance_awards.standing().select_related("character").order_by("pk"):
        paid_as[players.key_of(row.character_id, row.character.owner_id)].append(row.character)
    due_as: dict[PlayerKey, Character] = {}
    for character in earners_played_first(game.campaign).filter(pk__in=amounts).only(*NAMING):
        who = players.key_of(character.pk, character.owner_id)
        player = players.name_of(character)
        if character in paid_as[who]:
            why = "already awarded for this game"
        elif others := paid_as[who]:
            why = f"{player} already has this game's award, as {others[0].name}"
        elif who in due_as:
            why = f"{player} gets this game's award as {due_as[who].name}"
        else:
            due_as[who] = character
            continue
        yield PassedOver(character, amounts[character.pk], why, len(paid_as[who]))


def _hold_own_to_ordinary(
    game: GameNight, shares: Sequence[giving.Share], *, by: User | None, extra: Collection[UUID]
) -> tuple[list[giving.Share], list[str]]:
    """Staff may give their own character a game's ordinary award, but no bonus and no second."""
    allowed, remarks = list(shares), []
    own = ids_left_to_others(game.campaign, by)
    for index, share in enumerate(shares):
        if (character := share.character).pk not in own:
            continue
        if character.pk in extra:
            why = own_character_words(character.name, character.engine)
            raise Refused("own-character", f"That would be your second award for this game. {why}")
        if share.amount > (ordinary := _ordinary_award(game, shares, share)):
            [allowed[index]] = giving.Shares(game.campaign, {character.pk: ordinary}, by=by).load()
            remarks.append(
                f"{character.name} is your own character, so it gets the ordinary {ordinary}, "
                f"not {share.amount}. Another {character.engine.staff_title} can award the rest."
            )
    return allowed, remarks


def _ordinary_award(game: GameNight, shares: Sequence[giving.Share], own: giving.Share) -> int:
    """Return the usual award, or what most other players at the game get if that is more."""
    amounts = dict.fromkeys(game.checked_in_ids(), 0)
    amounts |= {pk: paid.kept + paid.lost for pk, paid in awarded_so_far(game).items()}
    amounts |= {share.character.pk: share.amount for share in shares}
    players = Players(game.campaign)
    # An NPC or a ready-made that nobody has taken has no player, and sets no standard.
    nobody_else = (None, players.player_of(own.character))
    came = game.campaign.characters.filter(pk__in=amounts).only("owner")
    others = [each.pk for each in came if players.player_of(each) not in nobody_else]
    return max(giving.usual_award(game.campaign), median_low([amounts[pk] for pk in others] or [0]))


def _record_attendance(game: GameNight, award: Award, *, extra: Collection[UUID]) -> None:
    """The constraint on these rows would undo a second award that got past the lock."""
    made = EntryRow.objects.filter(one_time_key=award.pk).values_list("character", "pk")
    game.attendance_awards.taken_back().delete()
    AttendanceAward.objects.bulk_create(
        AttendanceAward(game=game, character_id=character, entry_id=entry, extra=character in extra)
        for character, entry in made
    )
    CheckIn.objects.bulk_create(
        (CheckIn(game=game, character_id=character) for character, _ in made), ignore_conflicts=True
    )
    game.advance_revision()
