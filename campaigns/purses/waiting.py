from django.db.models import Case, Expression, OuterRef, Subquery, When

from characters.models import State
from characters.models.play import KitRow, KitStatus


def kit_waiting_since(user_id: int) -> Expression:
    """Before approval, weapons and armor wait with the character and not by themselves."""
    waiting = KitRow.objects.filter(character=OuterRef("pk"), status=KitStatus.WAITING)
    first = Subquery(waiting.order_by("asked_at").values("asked_at")[:1])
    return Case(When(state=State.APPROVED, archived=False, then=first))
