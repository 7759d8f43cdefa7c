"""Gives many characters their Hero Points back, from their marks alone."""

from django.db.models import OuterRef, QuerySet, Subquery

from characters.models import Character, State
from characters.models.play import MarkRow
from characters.play.records import add_marks, standing_marks
from rulesapp.jidian.play.marks import MarkKind


def refresh_hero_points(characters: QuerySet[Character]) -> int:
    """Return how many had spent any. Call it with the campaign locked."""
    list(characters.select_for_update(of=["self"]).order_by("pk").values_list("pk"))
    kinds = (MarkKind.HERO_POINT, MarkKind.REFRESH)
    marks = standing_marks().filter(character=OuterRef("pk"), kind__in=kinds)
    in_play = characters.filter(archived=False).exclude(state__in=(State.RETIRED, State.APPLYING))
    spenders = in_play.alias(latest=Subquery(marks.order_by("-position").values("kind")[:1]))
    ids = spenders.filter(latest=MarkKind.HERO_POINT).values_list("pk", flat=True)
    add_marks([MarkRow(character_id=pk, kind=MarkKind.REFRESH, by_staff=True) for pk in ids])
    return len(ids)
