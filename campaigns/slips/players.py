"""Who plays each of a campaign's characters, whether or not they have an account yet."""

from collections import Counter
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.models.moving_in import Slip
from characters.models import Character, State
from rulesapp.text.names import fold_name

# A player is a user's id, or else a folded name. A character that has neither stands for itself.
PlayerKey = int | str | UUID
UNCLAIMED = "Unclaimed"


def player_key_of_name(name: str) -> str:
    return fold_name(name) or name


def unclaimed_slips(campaign: Campaign) -> QuerySet[Slip]:
    waiting = campaign.slips.filter(character__owner=None, character__archived=False)
    return waiting.exclude(character__state=State.RETIRED)


class Players:
    """A character that has a slip and no owner is a player's all the same, and no NPC."""

    def __init__(self, campaign: Campaign) -> None:
        self._member_names = campaign.player_names()
        self._slip_names: dict[UUID, str] = {}
        named = {(player_key_of_name(name), user) for user, name in self._member_names.items()}
        for pk, owner, name in campaign.slips.values_list(
            "character", "character__owner", "player_name"
        ):
            if owner is None:
                self._slip_names[pk] = name
            elif name:
                named.add((player_key_of_name(name), owner))
        # A name is a member's if only they joined under it, or claimed a slip that bears it.
        bearers = Counter(name for name, _ in named)
        self._users = {name: user for name, user in named if bearers[name] == 1}

    def is_unclaimed(self, character: Character) -> bool:
        return character.pk in self._slip_names

    def is_npc(self, character: Character) -> bool:
        return character.owner_id is None and not self.is_unclaimed(character)

    def name_of(self, character: Character) -> str:
        """Return the player's name, or "" for an NPC or a ready-made that nobody has taken."""
        return self._member_names.get(character.owner_id) or self._slip_names.get(character.pk, "")

    def label_of(self, character: Character) -> str:
        """This is for a list of the cast, where only an NPC goes without."""
        return self.name_of(character) or (UNCLAIMED if self.is_unclaimed(character) else "")

    def key_of(self, character: UUID, owner: int | None) -> PlayerKey:
        """It is the same for all the characters of one player, claimed or not."""
        name = player_key_of_name(self._slip_names.get(character, ""))
        return owner or self._users.get(name) or name or character
