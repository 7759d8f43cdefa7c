"""A line for each of a campaign's characters, for the roster and other lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.games import campaign_games
from campaigns.models import Member
from campaigns.roster.query import Match, RosterQuery
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import State
from rulesapp.text.names import fold_name
from rulesapp.text.phrasing import count_in_words


@dataclass(frozen=True, slots=True)
class RosterLine:
    loaded: LoadedCharacter
    player: str
    matches: Sequence[Match] = ()

    @property
    def waits_for(self) -> list[str]:
        loaded, character = self.loaded, self.loaded.character
        if loaded.why_frozen:
            return ["its history"] if character.waiting_since else []
        items = len(loaded.build.waiting) if character.state != State.DRAFT else 0
        waits = {
            count_in_words(items, "item"): items,
            "approval": character.state == State.SUBMITTED,
            "a comment": character.has_question,
        }
        shared = [words for words, does in waits.items() if does]
        return shared + campaign_games()[character.ruleset.game].also_waits_for(loaded)


def roster_lines(
    member: Member, *, name: str = "", query: RosterQuery[Any] | None = None
) -> list[RosterLine]:
    """Sort by player, with the campaign's own last. `name` is part of either name on a line."""
    players, sought = member.campaign.player_names(), fold_name(name)
    lines = []
    for loaded in load_as_staff(member.campaign.characters.all(), member.user):
        player = players.get(loaded.character.owner_id, "")
        if sought in fold_name(player) or sought in fold_name(loaded.character.name):
            matches = query.matches_on(loaded) if query else []
            if matches or not query:
                lines.append(RosterLine(loaded, player, matches))
    return sorted(lines, key=_sort_key)


def _sort_key(line: RosterLine) -> tuple[bool, bool, str, str]:
    character = line.loaded.character
    resting = character.archived or character.state == State.RETIRED
    return resting, not line.player, fold_name(line.player), fold_name(character.name)
