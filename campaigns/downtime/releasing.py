"""Releasing a downtime's results together, with all that is attached to them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.db.models import F
from django.utils import timezone

from campaigns.awards.giving import give_award
from campaigns.downtime.effects import Effects, attachments_in_words, effects_of
from campaigns.downtime.reading import heading_of
from campaigns.downtime.results import is_outdated
from campaigns.long_work import BatchForm
from campaigns.models import Member
from campaigns.models.downtime import Downtime, DowntimeAction
from campaigns.models.news import Topic
from campaigns.news.telling import Tiding, tell_players
from campaigns.purses.staff_changes import Gift, Payment, give_things, pay_and_fine
from campaigns.team.own_characters import ids_left_to_others
from characters.confirming import Consequence
from characters.loading import LoadedCharacter
from characters.saving import Batch, save_additions
from rulesapp.engine.downtime import Means, balances, shortfall_in_words
from rulesapp.engine.money import money_in_words
from rulesapp.engine.problems import Refused
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import count_in_words


class WorkedOut(NamedTuple):
    # This says which drafts it was worked out from.
    drafts: list[tuple[UUID, datetime]]
    effects: Effects
    allowance: list[Means]


@dataclass
class Plan:
    # These go out, each with its `given` filled in.
    going: list[DowntimeAction] = field(default_factory=list)
    effects: list[Effects] = field(default_factory=list)
    # The viewer plays these characters, so the rest of the plan says nothing of them.
    left_to_others: set[UUID] = field(default_factory=set)
    # Each of these has its heading, and each warning its words.
    shown: list[tuple[DowntimeAction, str]] = field(default_factory=list)
    warnings: list[tuple[DowntimeAction, str]] = field(default_factory=list)
    unanswered: list[DowntimeAction] = field(default_factory=list)
    totals: str = ""


class ReleaseForm(BatchForm):
    """It is valid once staff have confirmed the very drafts and warnings that it would release."""

    closes_unanswered = forms.BooleanField(
        label="Tell the players instead that nothing came of it", required=False
    )

    def __init__(self, data: Any, *, member: Member, downtime: Downtime) -> None:
        super().__init__(data)
        self.member, self.downtime, self.campaign = member, downtime, member.campaign
        answered = downtime.actions.filter(released_at=None, is_answered=True)
        self.characters = self.campaign.characters.filter(pk__in=answered.values("character"))
        self._batch = Batch(self.characters, member.user, self._work_out)
        self._actions: dict[UUID, list[DowntimeAction]] = {}
        self._versions_read: set[tuple[UUID, UUID, datetime]] = set()

    def consequences(self) -> Iterator[Consequence]:
        self.downtime.refresh_from_db(fields=["closes_at", "released_at", "weeks"])
        self.plan = plan = self._make_plan()
        if self.downtime.released_at and not (plan.shown or plan.unanswered or plan.warnings):
            raise Refused("released", "Nothing is left for you to release in this downtime.")
        facts = (
            [(action.pk, action.changed_at, action.given) for action, _ in plan.shown],
            [(action.pk, words) for action, words in plan.warnings],
            [(action.pk, action.changed_at) for action in plan.unanswered],
            self.downtime.is_open,
        )
        yield Consequence("release", facts)

    def save(self) -> int:
        """Return how many results went out, of those that the viewer was shown."""
        plan, now = self.plan, timezone.now()
        closed = plan.unanswered if self.cleaned_data["closes_unanswered"] else []
        self._give_attachments()
        released, alike = [*plan.going, *closed], defaultdict(list)
        for action in released:
            alike[tuple(action.given)].append(action.pk)
        for given, ids in alike.items():
            DowntimeAction.objects.filter(pk__in=ids).update(
                given=given, released_at=now, changed_at=now
            )
        self._tell_players(released)
        if self.downtime.released_at is None:
            self.downtime.released_at = now
            self.downtime.closes_at = min(self.downtime.closes_at, now)
            self.downtime.save(update_fields=["released_at", "closes_at"])
        return len(plan.shown) + len(closed)

    def _read_actions(self) -> None:
        """Under the lock they are read whole only if one of them has changed."""
        actions = self.downtime.actions.still_in_campaign()
        versions = set(actions.values_list("pk", "character", "changed_at"))
        if versions == self._versions_read:
            return
        self._versions_read, self._actions = versions, defaultdict(list)
        named = actions.defer("text").annotate(character_name=F("character__name"))
        for action in named.order_by("character__name", "character", "handed_in_at"):
            self._actions[action.character_id].append(action)

    def _make_plan(self) -> Plan:
        self._read_actions()
        worked_out = self._batch.results(lock=self.locking)
        plan = Plan(left_to_others=set(ids_left_to_others(self.campaign, self.member.user)))
        for pk in self._actions:
            if ready := self._ready(pk):
                if pk not in worked_out or worked_out[pk].drafts != _versions(ready):
                    raise Refused("changed", "A result was changed just now. Preview it again.")
                self._plan_results(plan, ready, worked_out[pk])
            if pk not in plan.left_to_others:
                self._plan_unanswered(plan, pk)
        plan.totals = self._totals_in_words([action for action, _ in plan.shown])
        return plan

    def _ready(self, pk: UUID) -> list[DowntimeAction]:
        return [
            each for each in self._actions.get(pk, ()) if each.is_answered and not each.released_at
        ]

    def _work_out(self, loaded: LoadedCharacter) -> WorkedOut:
        ready = self._ready(loaded.character.pk)
        allowance = loaded.engine.downtime_allowance(loaded.sheet, self.downtime.weeks)
        return WorkedOut(_versions(ready), effects_of(loaded, ready), allowance)

    def _plan_results(self, plan: Plan, ready: list[DowntimeAction], found: WorkedOut) -> None:
        pk, effects = ready[0].character_id, found.effects
        going = [] if effects.obstacle else ready
        for action in going:
            gain = [effects.gains[action.pk]] if action.pk in effects.gains else []
            action.given = gain + attachments_in_words(action, self.campaign.engine)
        plan.going += going
        plan.effects.append(effects)
        if pk in plan.left_to_others:
            return
        plan.shown += [(action, heading_of(action)) for action in going]
        spent = Counter[str]()
        for action in self._actions[pk]:
            spent[action.means_key] += action.spent
        left = balances(found.allowance, spent)
        warnings = [(ready[0], effects.warning)]
        warnings += [(a, shortfall_in_words(a.means_name, left.get(a.means_key))) for a in going]
        plan.warnings += [(action, words) for action, words in warnings if words]

    def _plan_unanswered(self, plan: Plan, pk: UUID) -> None:
        """Whatever staff have begun is held back, and never closed as having come to nothing."""
        for action in self._actions[pk]:
            if action.is_answered or action.released_at:
                continue
            if is_outdated(action, self.campaign.ruleset):
                plan.warnings.append((action, "One is held back, as the action has changed since."))
            elif attachments_in_words(action, self.campaign.engine):
                plan.warnings.append((action, "One is held back, as its result has no words yet."))
            else:
                plan.unanswered.append(action)

    def _totals_in_words(self, actions: list[DowntimeAction]) -> str:
        xp, items = sum(each.xp for each in actions), sum(bool(each.item) for each in actions)
        paid = sum(each.money for each in actions if each.money > 0)
        charged = -sum(each.money for each in actions if each.money < 0)
        totals = {
            f"{xp} {self.campaign.engine.xp_name}": xp,
            f"{money_in_words(paid)} in payments": paid,
            f"{money_in_words(charged)} in costs": charged,
            count_in_words(items, "item"): items,
        }
        named = [words for words, amount in totals.items() if amount]
        return list_in_words(named) if named else ""

    def _give_attachments(self) -> None:
        plan, by, reason = self.plan, self.member.user, self.downtime.title
        save_additions((each.rolled for each in plan.effects if each.rolled), by=by)
        if shares := [each.share for each in plan.effects if each.share]:
            dated = self.campaign.ruleset.today()
            award = give_award(self.campaign, shares, by=by, reason=reason, dated=dated)
            DowntimeAction.objects.filter(pk__in=[a.pk for a in plan.going if a.xp]).update(
                award=award
            )
        pay_and_fine([Payment(a.character_id, a.money, reason) for a in plan.going if a.money])
        give_things([Gift(a.character_id, a.item_name) for a in plan.going if a.item])

    def _tell_players(self, released: list[DowntimeAction]) -> None:
        counts = Counter(action.character_id for action in released)
        characters = self.campaign.characters.filter(pk__in=counts)
        # An open desk learns from this that nothing waits any more.
        characters.update(staff_revision=F("staff_revision") + 1)
        address = self.downtime.get_absolute_url()
        tell_players(
            Tiding(
                each,
                Topic.DOWNTIME,
                f"{each.name} has {count_in_words(counts[each.pk], 'downtime result')} to read.",
                f"{address}?character={each.pk}",
            )
            for each in characters.only("name", "ruleset")
        )


def _versions(actions: list[DowntimeAction]) -> list[tuple[UUID, datetime]]:
    return [(action.pk, action.changed_at) for action in actions]
