"""What the percentile game brings to one character's pages."""

from characters.games import CharacterGame
from characters.percentile import paper, sheet_view, starting, urls
from characters.percentile.builder.page import Builder
from characters.percentile.play import views

GAME = CharacterGame(
    starting_points=starting.starting_points,
    sheet_parts=sheet_view.sheet_part_data,
    builder=Builder,
    play_screen=views.play_screen,
    paper=paper.PAPER,
    urls=urls.one_character,
)
