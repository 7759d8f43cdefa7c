"""Which characters earn XP, and which one each player is playing."""

from uuid import UUID

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from campaigns.models import Campaign
from campaigns.slips.players import PlayerKey, Players
from characters.models import Character, State


def earning_characters(campaign: Campaign) -> QuerySet[Character]:
    """Drafts earn too, to spend after approval. A rebuild earns by the character it replaces."""
    resting = (State.RETIRED, State.APPLYING)
    in_play = campaign.characters.filter(archived=False).exclude(state__in=resting)
    return in_play.filter(Q(rebuild_of=None) | Q(state=State.APPROVED))


def earners_played_first(campaign: Campaign) -> QuerySet[Character]:
    """Order those that can earn so that the one that a player plays comes before their others.

    An approved character comes before any that is not. After that the player's own choice
    decides, then having been handed in, and last which was made first.
    """
    is_chosen = campaign.members.filter(active_character=OuterRef("pk"), user=OuterRef("owner"))
    return earning_characters(campaign).order_by(
        Case(When(state=State.APPROVED, then=0), default=1),
        Exists(is_chosen).desc(),
        Case(When(state=State.DRAFT, then=1), default=0),
        "created_at",
        "pk",
    )


def played_characters(campaign: Campaign) -> dict[int | None, Character]:
    """Return the one character that each player plays now, by user id."""
    played: dict[int | None, Character] = {}
    for character in (
        earners_played_first(campaign).exclude(owner=None).only("name", "owner", "state")
    ):
        played.setdefault(character.owner_id, character)
    return played


def played_by_player(campaign: Campaign, players: Players) -> dict[PlayerKey, Character]:
    """Unlike `played_characters`, this counts those that their players have yet to claim."""
    played: dict[PlayerKey, Character] = {}
    for character in earners_played_first(campaign).only("name", "owner", "state"):
        if not players.is_npc(character):
            played.setdefault(players.key_of(character.pk, character.owner_id), character)
    return played


def played_ids(campaign: Campaign) -> set[UUID]:
    return {character.pk for character in played_by_player(campaign, Players(campaign)).values()}


def why_not_playable(campaign: Campaign, character: Character) -> str:
    """Return why its player cannot choose to play this character, or "" if they can."""
    if character.is_open_rebuild:
        return "A rebuild takes over once it is approved."
    theirs = list(earners_played_first(campaign).filter(owner=character.owner_id))
    if character not in theirs:
        return f"{character.name} is not in play."
    if character.state != State.APPROVED and theirs[0].state == State.APPROVED:
        return f"You are playing {theirs[0].name}. You can switch to this one once it is approved."
    return ""
