"""Which characters earn XP, and which one each player is playing."""

from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from characters.models import Character, State


def can_earn(campaign: Campaign) -> QuerySet[Character]:
    """Drafts earn too, to spend after approval. A rebuild earns by the character it replaces."""
    resting = (State.RETIRED, State.APPLYING)
    in_play = campaign.characters.filter(archived=False).exclude(state__in=resting)
    return in_play.filter(Q(rebuild_of=None) | Q(state=State.APPROVED))


def played_characters(campaign: Campaign) -> dict[int | None, Character]:
    """The one character that each player plays now, by user id.

    An approved character comes before any draft. Among equals the player's own choice
    decides, and without one the character that was made first.
    """
    chosen = set(campaign.members.values_list("active_character", flat=True))

    def rank(character: Character) -> tuple[bool, bool, bool]:
        state = character.state
        return state != State.APPROVED, character.pk not in chosen, state == State.DRAFT

    candidates = can_earn(campaign).exclude(owner=None).only("name", "owner", "state")
    played: dict[int | None, Character] = {}
    for character in sorted(candidates.order_by("created_at", "pk"), key=rank):
        played.setdefault(character.owner_id, character)
    return played


def played_ids(campaign: Campaign) -> set[UUID]:
    return {character.pk for character in played_characters(campaign).values()}
