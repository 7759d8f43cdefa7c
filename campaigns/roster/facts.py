"""Everything that the roster and the charts sort, filter and count by, as plain values.

Facts are as one viewer may know them, so staff get no secret of the character that they play.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.games import campaign_games
from campaigns.models import Member
from campaigns.review.queue import Waiting, desk_queue
from campaigns.roster.lines import RosterLine, roster_lines
from campaigns.roster.query import Match, RosterQuery
from campaigns.roster.traits import Rating, with_secrets
from campaigns.summaries.making import work_out_ratings
from characters.portraits.showing import portrait_html

ARCHIVED = "archived"
PLAYED, UNCLAIMED, NPC = "played", "unclaimed", "npc"
# This stands beside the desk's kinds, for secrets that staff have yet to choose or to settle.
SECRETS = "secrets"


@dataclass(frozen=True, slots=True)
class Facts:
    id: UUID
    name: str
    portrait: str
    player: str
    # This is PLAYED, UNCLAIMED or NPC.
    keeper: str
    is_viewers_own: bool
    # This is a `State`, or ARCHIVED.
    state: str
    state_in_words: str
    is_in_play: bool
    xp_unspent: int
    xp_earned: int
    is_near_the_cap: bool
    # The words for what waits are listed by kind.
    waits_for: Mapping[str, str]
    # These are listed by the keys of their traits.
    ratings: Mapping[str, Rating]

    def holds(self, trait_key: str) -> bool:
        return trait_key in self.ratings and self.ratings[trait_key].is_held


class Row(NamedTuple):
    facts: Facts
    # This is how the character answers "who has ...?", if that was asked.
    matches: list[Match]


def character_facts(line: RosterLine, waiting: Waiting | None) -> Facts:
    loaded, character = line.loaded, line.loaded.character
    game, xp = campaign_games()[character.ruleset.game], loaded.sheet.xp
    waits_for = {kind.key: kind.tag for kind in waiting.kinds} if waiting else {}
    if not loaded.why_frozen and (secrets := game.also_waits_for(loaded)):
        waits_for[SECRETS] = ", ".join(secrets)
    return Facts(
        id=character.pk,
        name=character.name,
        portrait=portrait_html(character),
        player=line.player or "NPC",
        keeper=PLAYED if character.owner_id else UNCLAIMED if line.is_unclaimed else NPC,
        is_viewers_own=not loaded.as_staff,
        state=ARCHIVED if character.archived else character.state,
        state_in_words="Archived" if character.archived else character.state_in_words,
        is_in_play=not loaded.why_frozen and not character.is_open_rebuild,
        xp_unspent=xp.unspent,
        xp_earned=loaded.engine.awards.xp_earned(loaded.sheet),
        is_near_the_cap=bool(xp.at_risk) and not loaded.why_frozen,
        waits_for=waits_for,
        ratings=_merged(with_secrets(work_out_ratings(loaded))),
    )


def cast_facts(member: Member, who_has: RosterQuery[Any] | None = None) -> list[Row]:
    """List the cast in order of player. With `who_has`, list only those that answer it."""
    queue, found = desk_queue(member), []
    for line in roster_lines(member):
        matches = who_has.matches_in(with_secrets(work_out_ratings(line.loaded))) if who_has else []
        if matches or not who_has:
            found.append(Row(character_facts(line, queue.get(line.loaded.character.pk)), matches))
    return found


def _merged(ratings: list[Rating]) -> dict[str, Rating]:
    by_key: dict[str, list[Rating]] = {}
    for rating in ratings:
        by_key.setdefault(rating.key, []).append(rating)
    return {
        key: found[0]._replace(
            value=max(each.value for each in found),
            words=", ".join(each.words for each in found),
            is_held=any(each.is_held for each in found),
            is_secret=any(each.is_secret for each in found),
        )
        for key, found in by_key.items()
    }
