"""The shop that stands behind each mode of the builder."""

from characters.builder.modes import Mode
from characters.jidian.loading import LoadedCharacter
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import Granting, Levelling
from rulesapp.jidian.purchases.shop import Shop
from rulesapp.jidian.purchases.wishes import Planning


def shop_for(loaded: LoadedCharacter, mode: Mode) -> Shop:
    if mode == Mode.ADJUST:
        return Granting(loaded.sheet)
    if mode == Mode.PLAN:
        return Planning(loaded.sheet)
    if mode == Mode.SPEND or loaded.build.finished:
        return Levelling(loaded.sheet)
    return Creation(loaded.sheet)
