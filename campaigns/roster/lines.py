"""A line for each of a campaign's characters, for the roster and other lists."""

from dataclasses import dataclass

from campaigns.models import Member
from campaigns.slips.players import Players
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import State
from rulesapp.text.names import fold_name


@dataclass(frozen=True, slots=True)
class RosterLine:
    loaded: LoadedCharacter
    # This is empty for an NPC.
    player: str
    is_unclaimed: bool


def roster_lines(member: Member) -> list[RosterLine]:
    """Sort by player, with NPCs last."""
    players = Players(member.campaign)
    lines = (
        RosterLine(
            loaded, players.label_of(loaded.character), players.is_unclaimed(loaded.character)
        )
        for loaded in load_as_staff(member.campaign.characters.all(), member.user)
    )
    return sorted(lines, key=_sort_key)


def _sort_key(line: RosterLine) -> tuple[bool, bool, str, str]:
    character = line.loaded.character
    resting = character.archived or character.state == State.RETIRED
    return resting, not line.player, fold_name(line.player), fold_name(character.name)
