"""Answers "who has ...?" for a whole campaign. The roster and a rumour's audience both ask here."""

from dataclasses import dataclass
from functools import cache
from uuid import UUID

from campaigns.games import campaign_games
from campaigns.models import Member
from campaigns.roster.query import Match
from campaigns.roster.traits import with_secrets, without_secrets
from campaigns.summaries.reading import ratings_for_query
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
    cast = ratings_for_query(member, query)
    # Many characters have the same few ratings.
    matches_in = cache(query.matches_in)
    matches = {pk: matches_in(tuple(with_secrets(ratings))) for pk, ratings in cast.items()}
    openly = {pk for pk, ratings in cast.items() if matches_in(tuple(without_secrets(ratings)))}
    return Answer({pk: found for pk, found in matches.items() if found}, openly, query.notes)
