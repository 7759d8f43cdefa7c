"""Fetching a percentile campaign. To this game's own views, another game's does not exist."""

from functools import partial

from campaigns import access
from rulesapp.percentile.rulebook import GAME

staff_of = partial(access.staff_of, game=GAME)
changing = partial(access.changing_campaign, game=GAME)
