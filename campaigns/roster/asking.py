"""Answers "who has ...?" for a whole campaign. The roster and a rumour's audience both ask here."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.games import campaign_games
from campaigns.models import Member
from campaigns.roster.query import Match
from campaigns.roster.traits import with_secrets, without_secrets
from campaigns.summaries.reading import ratings_by_character
from rulesapp.rulebooks import rulebook_for


@dataclass(frozen=True, slots=True)
class Answer:
    # Secrets count here, but not those of a character that the member owns.
    matches: dict[UUID, list[Match]]
    # These match by what their player's own sheet shows.
    without_secrets: set[UUID]
    # These tell staff how the query was understood.
    notes: list[str]


def who_has(member: Member, text: str) -> Answer:
    """Every character is asked, whatever its state. Keep `text` within `LONGEST_QUERY`."""
    ruleset = member.campaign.ruleset
    query = campaign_games()[ruleset.game].roster_query(rulebook_for(ruleset).catalogue, text)
    cast = ratings_by_character(member, query.keys, any_detail=query.asks_for_own_words)
    matches, openly = {}, set()
    for pk, ratings in cast.items():
        true, known = with_secrets(ratings), without_secrets(ratings)
        if found := query.matches_in(true):
            matches[pk] = found
        if found if known == true else query.matches_in(known):
            openly.add(pk)
    return Answer(matches, openly, query.notes)
