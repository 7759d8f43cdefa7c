"""How much waits for the reader, for the badges in every page's header."""

from collections import Counter
from functools import cached_property

from django.contrib.auth.models import User
from django.db.models import Q, Value
from django.http import HttpRequest

from campaigns.models import Member, Role
from characters.models import Character, State


class Waiting:
    """One query, and only if a template asks."""

    def __init__(self, user: User) -> None:
        self._user = user

    @cached_property
    def _counts(self) -> tuple[int, Counter[int]]:
        staffed = Member.objects.filter(user=self._user, role=Role.STAFF)
        for_staff = Q(waiting_since__isnull=False, ruleset__in=staffed.values("campaign__ruleset"))
        news = Q(has_news=True) | Q(has_rule_news=True) | Q(state=State.SENT_BACK)
        for_player = news & Q(owner=self._user, archived=False)
        mine = Character.objects.filter(for_player).values_list("pk", Value(0))
        theirs = Character.objects.filter(for_staff).values_list("pk", "ruleset")
        counts = Counter(ruleset for _, ruleset in theirs.union(mine, all=True))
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
