"""Counts the characters that wait for the user, for the badges in every page's header."""

from collections import Counter
from functools import cached_property

from django.contrib.auth.models import User
from django.db.models import Q
from django.http import HttpRequest

from campaigns.models import STAFF_ROLES, Member
from campaigns.review.queue import count_waiting
from characters.models import Character, State


class WaitingCounts:
    """Each count is queried only if a template shows it."""

    def __init__(self, user: User) -> None:
        self._user = user

    @cached_property
    def for_player(self) -> int:
        news = Q(has_news=True) | Q(has_rule_news=True) | Q(state=State.SENT_BACK)
        return Character.objects.filter(news, owner=self._user.pk, archived=False).count()

    @property
    def for_staff(self) -> int:
        return self.for_staff_by_ruleset.total()

    @cached_property
    def for_staff_by_ruleset(self) -> Counter[int]:
        staffed = Member.objects.filter(user=self._user.pk, role__in=STAFF_ROLES)
        rulesets = list(staffed.values_list("campaign__ruleset", flat=True))
        return count_waiting(self._user.pk, rulesets) if rulesets else Counter()


def waiting_context(request: HttpRequest) -> dict[str, object]:
    # A request that a middleware refuses early has no user.
    return {"waiting": WaitingCounts(request.user)} if hasattr(request, "user") else {}  # type: ignore[arg-type]
