"""How much waits for the reader, for the badges in every page's header."""

from collections import Counter
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db.models import F, IntegerField, Q, QuerySet, Value
from django.http import HttpRequest

from campaigns.models import Member, Role
from characters.compiled import Blank, Compiled
from characters.models import Character, StaffNotice, State


def notices_for(user: int | Blank) -> QuerySet[StaffNotice]:
    """Those that staff have yet to read, less any about the character that this user plays."""
    current = StaffNotice.objects.filter(ruleset=F("character__ruleset"))
    return current.filter(Q(character__owner=None) | ~Q(character__owner=user))


@Compiled
def _waiting() -> QuerySet[Character, Any]:
    """Each character's ruleset if it waits for the user as staff, and 0 if as its player."""
    user = Blank("user", IntegerField)
    staffed = Member.objects.filter(user=user, role=Role.STAFF)
    waits = Q(waiting_since__isnull=False) | Q(pk__in=notices_for(user).values("character"))
    for_staff = waits & Q(ruleset__in=staffed.values("campaign__ruleset"))
    news = Q(has_news=True) | Q(has_rule_news=True) | Q(state=State.SENT_BACK)
    mine = Character.objects.filter(news, owner=user, archived=False).values_list(Value(0))
    return Character.objects.filter(for_staff).values_list("ruleset").union(mine, all=True)


class Waiting:
    """One query, and only if a template asks."""

    def __init__(self, user: User) -> None:
        self._user = user

    @cached_property
    def _counts(self) -> tuple[int, Counter[int]]:
        counts = Counter(ruleset for (ruleset,) in _waiting.rows(user=self._user.pk))
        return counts.pop(0, 0), counts

    @property
    def for_player(self) -> int:
        return self._counts[0]

    @property
    def for_staff(self) -> int:
        return self._counts[1].total()

    def in_campaign_of(self, member: Member) -> int:
        return self._counts[1][member.campaign.ruleset_id]


def waiting(request: HttpRequest) -> dict[str, object]:
    # A request refused early has no user.
    return {"waiting": Waiting(request.user)} if hasattr(request, "user") else {}  # type: ignore[arg-type]
