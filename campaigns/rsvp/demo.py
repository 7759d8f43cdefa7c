"""The demo's answers for the games that are not over."""

from itertools import cycle

from campaigns.in_play import played_characters
from campaigns.models import Campaign
from campaigns.models.rsvp import Rsvp

# The first player has yet to say, so that their home page asks.
PATTERN = (None, True, True, True, False, True)


def add_answers(campaign: Campaign) -> None:
    played = played_characters(campaign)
    players = list(campaign.members.filter(user__in=played).order_by("user"))
    Rsvp.objects.bulk_create(
        Rsvp(game=game, day=game.day, member=each, character=played[each.user_id], coming=coming)
        for game in campaign.games.not_over()
        for each, coming in zip(players, cycle(PATTERN))
        if coming is not None
    )
