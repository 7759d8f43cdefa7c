"""Lists a campaign's characters with their players. It is quick, since it reads no entries."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.slips.players import UNCLAIMED as NOBODY_YET
from campaigns.slips.players import Player, Players
from characters.models import Character, State
from rulesapp.text.names import fold_name

ARCHIVED = "archived"
PLAYED, UNCLAIMED, NPC = "played", "unclaimed", "npc"
RESTING = {ARCHIVED, State.RETIRED.value}
OUT_OF_PLAY = {*RESTING, State.APPLYING.value}


class CastLine(NamedTuple):
    id: UUID
    name: str
    owner_id: int | None
    # An NPC has none, and nor has a ready-made that nobody has taken.
    played_by: Player | None
    # This is PLAYED, UNCLAIMED or NPC.
    keeper: str
    # This is a `State`, or ARCHIVED.
    state: str
    # It is one of `campaigns.in_play.earning_characters`.
    is_in_play: bool

    @property
    def player(self) -> str:
        """This is empty for an NPC."""
        if self.played_by:
            return self.played_by.name
        return NOBODY_YET if self.keeper == UNCLAIMED else ""

    def names(self) -> tuple[str, ...]:
        return (self.name, *self.played_by.names) if self.played_by else (self.name,)


def list_cast(
    campaign: Campaign,
    characters: QuerySet[Character] | None = None,
    *,
    players: Players | None = None,
) -> list[CastLine]:
    """Sort by player, with NPCs and then those at rest last. `characters` narrows the list."""
    players, lines = players or Players(campaign), []
    rows = campaign.characters if characters is None else characters
    for pk, name, owner, stored_state, archived, rebuild_of in rows.values_list(
        "pk", "name", "owner", "state", "archived", "rebuild_of"
    ):
        state = ARCHIVED if archived else stored_state
        keeper = PLAYED if owner else UNCLAIMED if pk in players.unclaimed else NPC
        is_in_play = state not in OUT_OF_PLAY and (rebuild_of is None or state == State.APPROVED)
        player = players.by_key.get(players.key_of(pk, owner))
        lines.append(CastLine(pk, name, owner, player, keeper, state, is_in_play))
    return sorted(lines, key=_sort_key)


def _sort_key(line: CastLine) -> tuple[bool, bool, str, str, UUID]:
    player = line.player
    return line.state in RESTING, not player, fold_name(player), fold_name(line.name), line.id
