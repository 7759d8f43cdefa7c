"""Who must roll before a game, and whose plot hooks could be used, as one of the staff may know."""

from collections.abc import Collection, Iterable
from uuid import UUID

from campaigns.models import Member
from campaigns.roster.traits import with_secrets
from campaigns.summaries.reading import ratings_by_character
from characters.loading import load_as_staff
from characters.paper.games import Cue, paper_of
from rulesapp.catalogue.spec import Named
from rulesapp.rulebooks import rulebook_for


def characters_with_cues(member: Member, among: Collection[UUID]) -> dict[str, set[UUID]]:
    """List them under "rolls" and "hooks", if the game has such things. No sheet is worked out."""
    campaign = member.campaign
    sources = paper_of(campaign.engine).cue_sources(rulebook_for(campaign.ruleset))
    rolls, hooks, if_secret = map(_keys, (sources.rolls, sources.hooks, sources.hooks_if_secret))
    if not (keys := rolls | hooks | if_secret):
        return {}
    found: dict[str, set[UUID]] = {"rolls": set(), "hooks": set()}
    for pk, ratings in ratings_by_character(member, keys, among).items():
        for rating in with_secrets(ratings):
            if rating.key in rolls:
                found["rolls"].add(pk)
            if rating.key in hooks or (rating.is_secret and rating.key in if_secret):
                found["hooks"].add(pk)
    return found


def cues_by_character(member: Member, among: Collection[UUID]) -> dict[UUID, list[Cue]]:
    """This works out each sheet, so it is for one page of characters."""
    paper, characters = paper_of(member.campaign.engine), member.campaign.characters
    return {
        each.character.pk: paper.cues(each.sheet_with_secrets, each.hidden)
        for each in load_as_staff(characters.filter(pk__in=among), member.user)
    }


def _keys(entries: Iterable[Named]) -> set[str]:
    return {f"{entry.kind}.{entry.key}" for entry in entries}
