"""Who plays each of a campaign's characters, whether or not they have an account yet."""

from collections import Counter
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from campaigns.models.slips import Slip
from characters.models import Character, State
from rulesapp.text.names import fold_name

# A player is a user's id, or else a folded name. A character that has neither stands for itself.
PlayerKey = int | str | UUID
UNCLAIMED = "Unclaimed"


class Player(NamedTuple):
    key: PlayerKey
    name: str
    # Someone who is known only from a slip has no account.
    username: str = ""
    # A member may have joined under another name than the one on their slip.
    names_on_slips: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.username, *self.names_on_slips)))


def unclaimed_slips(campaign: Campaign) -> QuerySet[Slip]:
    waiting = campaign.slips.filter(character__owner=None, character__archived=False)
    return waiting.exclude(character__state=State.RETIRED)


def players_characters(campaign: Campaign) -> QuerySet[Character]:
    """Return all but the NPCs."""
    has_a_slip = Q(pk__in=campaign.slips.values("character"))
    return campaign.characters.filter(Q(owner__isnull=False) | has_a_slip)


class Players:
    """A character that has a slip and no owner is a player's all the same, and no NPC."""

    def __init__(self, campaign: Campaign) -> None:
        members = list(campaign.members.values_list("user", "name", "user__username"))
        slips = list(campaign.slips.values_list("character", "character__owner", "player_name"))
        self.by_key: dict[PlayerKey, Player] = {row[0]: Player(*row) for row in members}
        claimed = [(owner, name) for _, owner, name in slips if name and owner in self.by_key]
        for owner, name in claimed:
            player = self.by_key[owner]
            self.by_key[owner] = player._replace(names_on_slips=(*player.names_on_slips, name))

        # This holds the player of each character that has a slip and no owner.
        self.unclaimed: dict[UUID, PlayerKey] = {}
        if waiting := [(character, name) for character, owner, name in slips if owner is None]:
            users = _users_by_name([*((user, name) for user, name, _ in members), *claimed])
            for character, name in waiting:
                key = users.get(_folded(name)) or _folded(name) or character
                self.unclaimed[character] = key
                if name:
                    self.by_key.setdefault(key, Player(key, name))

    def key_of(self, character: UUID, owner: int | None) -> PlayerKey:
        """It is the same for all the characters of one player, claimed or not."""
        return owner or self.unclaimed.get(character, character)

    def player_of(self, character: Character) -> Player | None:
        """An NPC has none, and nor has a ready-made that nobody has taken."""
        return self.by_key.get(self.key_of(character.pk, character.owner_id))

    def is_unclaimed(self, character: Character) -> bool:
        return character.pk in self.unclaimed

    def is_npc(self, character: Character) -> bool:
        return character.owner_id is None and not self.is_unclaimed(character)

    def name_of(self, character: Character) -> str:
        player = self.player_of(character)
        return player.name if player else ""

    def label_of(self, character: Character) -> str:
        """This is for a list of the cast, where only an NPC goes without."""
        return self.name_of(character) or (UNCLAIMED if self.is_unclaimed(character) else "")


def _users_by_name(bearers: list[tuple[int, str]]) -> dict[str, int]:
    """A name is a member's if only they joined under it, or claimed a slip that bears it."""
    named = {(_folded(name), user) for user, name in bearers}
    counts = Counter(name for name, _ in named)
    return {name: user for name, user in named if counts[name] == 1}


def _folded(name: str) -> str:
    return fold_name(name) or name
