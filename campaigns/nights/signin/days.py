"""Which game a date or a timestamp belongs to."""

from datetime import date, datetime

from campaigns.models.nights import SMALL_HOURS, GameNight
from campaigns.tables.dates import Order, parse_moment
from rulesapp.text.names import fold_name


class Calendar:
    def __init__(self, game: GameNight) -> None:
        self.day, self._zone = game.day, game.campaign.ruleset.zone
        titles = dict(game.campaign.games.filter(cancelled=False).values_list("day", "title"))
        self.game_days = set(titles)
        titles[game.day] = game.title
        self._titled: dict[str, set[date]] = {}
        for day, title in titles.items():
            if title:
                self._titled.setdefault(fold_name(title), set()).add(day)

    def days(self, cell: str, order: Order | None = None) -> set[date]:
        """The days that a date or a game's title could mean. Empty, if it is neither."""
        orders = [order] if order else Order
        found = {day for each in orders if (day := self._day(cell, each))}
        return found or self._titled.get(fold_name(cell), set())

    def _day(self, cell: str, order: Order) -> date | None:
        found = parse_moment(cell, order, year=self.day.year, zone=self._zone)
        if found and found.clock is not None:
            evening = (datetime.combine(found.day, found.clock) - SMALL_HOURS).date()
            if evening in self.game_days:
                return evening
        return found.day if found else None
