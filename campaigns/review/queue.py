"""What waits at the desk, by kind. It is read from the database alone, with no sheet replayed.

A new kind needs a line in `KINDS`, and its part of the card in `review/_review.html`. The filter,
the order, the badges and the roster follow from that.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from uuid import UUID

from django.db.models import (
    Case,
    DateTimeField,
    Exists,
    Expression,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)

from campaigns.models import Member
from campaigns.models.downtime import DowntimeAction
from campaigns.purses.waiting import kit_waiting_since
from campaigns.team.own_characters import has_other_staff, ids_left_to_others
from characters.models import Character, EntryRow, Phase, StaffNotice, State
from rulesapp.engine.builds import Status


@dataclass(frozen=True, slots=True)
class Kind:
    key: str
    plural: str
    # A character that has this waiting is tagged with these words.
    tag: str
    # Given the viewer's user id, this says when a character began to wait for it, or gives NULL.
    since: Callable[[int], Expression]


@dataclass(frozen=True, slots=True)
class Waiting:
    since: datetime
    kinds: tuple[Kind, ...]


def _since_if(condition: Q) -> Expression:
    return Case(When(Q(waiting_since__isnull=False) & condition, then=F("waiting_since")))


def _verdict_since(user_id: int) -> Expression:
    return _since_if(Q(state__in=(State.SUBMITTED, State.APPLYING)))


def _request_since(user_id: int) -> Expression:
    entries = EntryRow.objects.filter(character=OuterRef("pk"), hidden_in=None)
    asked = entries.filter(status=Status.WAITING).exclude(phase=Phase.WISH)
    return _since_if(Q(state=State.APPROVED) & Q(Exists(asked)))


def _question_since(user_id: int) -> Expression:
    return _since_if(Q(has_question=True))


def _notice_since(user_id: int) -> Expression:
    """A notice about the viewer's own character is kept from them."""
    notices = StaffNotice.objects.filter(character=OuterRef("pk"), ruleset=OuterRef("ruleset"))
    return Case(When(~Q(owner=user_id), then=Subquery(notices.values("made_at")[:1])))


def _downtime_since(user_id: int) -> Expression:
    unanswered = DowntimeAction.objects.filter(
        character=OuterRef("pk"),
        downtime__campaign__ruleset=OuterRef("ruleset"),
        released_at=None,
        is_answered=False,
    )
    oldest = Subquery(unanswered.order_by("handed_in_at").values("handed_in_at")[:1])
    return ExpressionWrapper(oldest, DateTimeField())


DOWNTIME = Kind("downtime", "Downtime", "downtime", _downtime_since)
KINDS = (
    Kind("approval", "Characters", "approval", _verdict_since),
    Kind("request", "Requests", "a request", _request_since),
    Kind("kit", "Weapons and armor", "kit", kit_waiting_since),
    Kind("question", "Questions", "a question", _question_since),
    Kind("notice", "Notices", "a notice", _notice_since),
    DOWNTIME,
)


def _with_times(user_id: int) -> QuerySet[Character]:
    times = {f"{kind.key}_since": kind.since(user_id) for kind in KINDS}
    any_waits = Q()
    for name in times:
        any_waits |= Q(**{f"{name}__isnull": False})
    return Character.objects.annotate(**times).filter(any_waits)


def count_waiting(user_id: int, rulesets: list[int]) -> Counter[int]:
    """Count the characters that this member of staff could answer, by ruleset."""
    return Counter(
        ruleset
        for _, ruleset, owner, _ in _waiting_characters(user_id, rulesets)
        if owner != user_id or not has_other_staff(ruleset, user_id)
    )


def desk_queue(member: Member) -> dict[UUID, Waiting]:
    """Return what each character waits for, by its id, oldest first."""
    queue = {}
    for pk, _, _, times in _waiting_characters(member.user_id, [member.campaign.ruleset_id]):
        queue[pk] = Waiting(min(times.values()), tuple(times))
    return dict(sorted(queue.items(), key=lambda each: (each[1].since, each[0])))


def _waiting_characters(
    user_id: int, rulesets: list[int]
) -> Iterator[tuple[UUID, int, int | None, dict[Kind, datetime]]]:
    """Yield each one's id, ruleset and owner, and since when it has waited for each kind."""

    @cache
    def left_to_others(ruleset: int) -> set[UUID]:
        members = Member.objects.select_related("campaign", "user")
        member = members.get(user=user_id, campaign__ruleset=ruleset)
        return ids_left_to_others(member.campaign, member.user)

    rows = _with_times(user_id).filter(ruleset__in=rulesets)
    names = (f"{kind.key}_since" for kind in KINDS)
    for pk, ruleset, owner, *all_times in rows.values_list("pk", "ruleset", "owner", *names):
        times = {kind: time for kind, time in zip(KINDS, all_times, strict=True) if time}
        # Staff would otherwise see when their own action has been answered.
        if DOWNTIME in times and owner in (None, user_id) and pk in left_to_others(ruleset):
            del times[DOWNTIME]
        if times:
            yield pk, ruleset, owner, times
