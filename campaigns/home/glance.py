"""A campaign's home in one line, for the pages that lead to it."""

from typing import NamedTuple

from campaigns.home.tasks import open_downtime
from campaigns.models import Campaign, Member
from campaigns.models.downtime import Downtime
from campaigns.models.nights import GameNight
from campaigns.news.reading import summarise_news


class Glance(NamedTuple):
    campaign: Campaign
    unread: int
    downtime: Downtime | None
    next_game: GameNight | None


def glance_at(member: Member) -> Glance:
    games = (game for game in member.campaign.games.up_to_the_next() if not game.cancelled)
    unread = summarise_news(member).unread
    return Glance(member.campaign, unread, open_downtime(member), next(games, None))
