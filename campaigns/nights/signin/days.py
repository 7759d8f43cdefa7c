"""Which game a date or a timestamp belongs to."""

from datetime import date, time

from campaigns.models.nights import SMALL_HOURS, GameNight
from campaigns.tables.dates import Order, parse_moment
from rulesapp.text.names import fold_name


class GameCalendar:
    """The day of the game that a list is for, among those of the campaign's other games."""

    def __init__(self, game: GameNight) -> None:
        self.day, self._zone = game.day, game.campaign.ruleset.zone
        titles = dict(game.campaign.games.filter(cancelled=False).values_list("day", "title"))
        self.game_days = set(titles)
        titles[game.day] = game.title
        self._days_by_title: dict[str, set[date]] = {}
        for day, title in titles.items():
            if title:
                self._days_by_title.setdefault(fold_name(title), set()).add(day)

    def days_meant(self, cell: str, order: Order | None = None) -> set[date]:
        """Return the days that a date or a game's title could mean. Other text means none."""
        orders = [order] if order else Order
        days = {day for each in orders if (day := self._parse_day(cell, each))}
        return days or self._days_by_title.get(fold_name(cell), set())

    def cells_of_this_game(self, cells: list[str], order: Order | None) -> set[str]:
        return {cell for cell in cells if self.day in self.days_meant(cell, order)}

    def _parse_day(self, cell: str, order: Order) -> date | None:
        """A time in the small hours belongs to the game of the evening before, if there was one."""
        moment = parse_moment(cell, order, year=self.day.year, zone=self._zone)
        if moment is None:
            return None
        evening = (moment - SMALL_HOURS).date()
        return evening if moment.time() != time.min and evening in self.game_days else moment.date()
