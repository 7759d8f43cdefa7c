"""Counts the characters that wait for the user, for the badges in every page's header."""

from collections import Counter
from functools import cached_property

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from campaigns.models import Member, Role
from characters.models import Character, StaffNotice, State


def characters_at_the_desk(user_id: int) -> QuerySet[Character]:
    """This covers every campaign. A notice about the user's own character is kept from them."""
    notices = StaffNotice.objects.filter(ruleset=F("character__ruleset"))
    notices = notices.filter(Q(character__owner=None) | ~Q(character__owner=user_id))
    has_notice = Q(pk__in=notices.values("character"))
    return Character.objects.filter(Q(waiting_since__isnull=False) | has_notice)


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
        staffed = Member.objects.filter(user=self._user.pk, role=Role.STAFF)
        rulesets = list(staffed.values_list("campaign__ruleset", flat=True))
        if not rulesets:
            return Counter()
        characters = characters_at_the_desk(self._user.pk).filter(ruleset__in=rulesets)
        return Counter(characters.values_list("ruleset", flat=True))


def waiting_context(request: HttpRequest) -> dict[str, object]:
    # A request that a middleware refuses early has no user.
    return {"waiting": WaitingCounts(request.user)} if hasattr(request, "user") else {}  # type: ignore[arg-type]
