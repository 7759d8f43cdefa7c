"""Which shelves a member may search. Each feature's own rule says what its reader may see."""

from collections.abc import Iterator
from functools import partial

from campaigns.models import Member
from campaigns.search import actions, campaign_texts, purses, sheets
from campaigns.search.index import index_of
from campaigns.search.passages import PassageShelves
from rulesapp.text.shelves import Shelves


def shelves_for(member: Member) -> Iterator[PassageShelves]:
    campaign = member.campaign
    own = list(campaign.characters.filter(owner=member.user_id).order_by("pk"))
    if member.is_staff:
        yield from _other_peoples_characters(member)
    if own:
        # These are few, and are read afresh, so that they never meet what is kept for staff.
        ids = [character.pk for character in own]
        yield Shelves(sheets.sheet_shelves(campaign, ids, as_staff=False).values())
        yield Shelves(purses.purse_shelves(campaign, ids).values())
    yield from actions.action_shelves(member, own)
    yield from campaign_texts.campaign_shelves(member)


def _other_peoples_characters(member: Member) -> Iterator[PassageShelves]:
    campaign = member.campaign
    others = campaign.characters.exclude(owner=member.user_id).order_by("pk")
    rows = list(others.values_list("pk", "name", "staff_revision", "play_revision__number"))
    rules, index = campaign.ruleset.version, index_of(campaign)
    yield index.shelves(
        "sheets",
        {pk: (revision, rules) for pk, _, revision, _ in rows},
        partial(sheets.sheet_shelves, campaign, as_staff=True),
    )
    yield index.shelves(
        "purses",
        {pk: (name, revision) for pk, name, _, revision in rows},
        partial(purses.purse_shelves, campaign),
    )
