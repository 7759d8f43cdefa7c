"""How much waits for the reader, for the badges in every page's header."""

from collections import Counter
from functools import cached_property

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from campaigns.models import Member, Role
from characters.models import Character, StaffNotice, State


def notices_for(user: int) -> QuerySet[StaffNotice]:
    """Those that staff have yet to read, less any about the character that this user plays."""
    current = StaffNotice.objects.filter(ruleset=F("character__ruleset"))
    return current.filter(Q(character__owner=None) | ~Q(character__owner=user))


class Waiting:
    """Counts of characters. Each is queried only if a template shows it."""

    def __init__(self, user: User) -> None:
        self._user = user

    @cached_property
    def for_player(self) -> int:
        news = Q(has_news=True) | Q(has_rule_news=True) | Q(state=State.SENT_BACK)
        return Character.objects.filter(news, owner=self._user.pk, archived=False).count()

    @property
    def for_staff(self) -> int:
        return self._for_staff_by_ruleset.total()

    def in_campaign_of(self, member: Member) -> int:
        return self._for_staff_by_ruleset[member.campaign.ruleset_id]

    @cached_property
    def _for_staff_by_ruleset(self) -> Counter[int]:
        staffed = Member.objects.filter(user=self._user.pk, role=Role.STAFF)
        rulesets = list(staffed.values_list("campaign__ruleset", flat=True))
        if not rulesets:
            return Counter()
        noticed = Q(pk__in=notices_for(self._user.pk).values("character"))
        waits = Q(waiting_since__isnull=False) | noticed
        characters = Character.objects.filter(waits, ruleset__in=rulesets)
        return Counter(characters.values_list("ruleset", flat=True))


def waiting_context(request: HttpRequest) -> dict[str, object]:
    # A request refused early has no user.
    return {"waiting": Waiting(request.user)} if hasattr(request, "user") else {}  # type: ignore[arg-type]
