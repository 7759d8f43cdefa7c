"""What Ji Dian Station brings to one character's pages."""

from characters.games import CharacterGame
from characters.jidian import paper, sheet_view, starting, urls
from characters.jidian.builder.page import Builder
from characters.jidian.play import arms, views
from rulesapp.jidian.play import combat, kit, money

GAME = CharacterGame(
    starting_points=starting.starting_points,
    sheet_parts=sheet_view.sheet_part_data,
    builder=Builder,
    play_screen=views.play_screen,
    paper=paper.PAPER,
    with_kit=lambda sheet, stored: combat.with_armor(sheet, map(kit.ITEM.validate_python, stored)),
    item_forms=(arms.WeaponForm, arms.ArmorForm),
    item_numbers=arms.item_numbers,
    wealth=money.wealth_on,
    urls=urls.one_character,
)
