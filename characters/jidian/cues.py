"""The rolls and plot hooks that staff are told of before a game."""

from characters.jidian.sheet_view import traits_shown
from characters.paper.games import Cue, CueSources
from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue.effects import Check
from rulesapp.jidian.catalogue.specs import Trait
from rulesapp.jidian.play.checks import hitch_checks
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import Sheet


def cues(sheet: Sheet, hidden: tuple[Entry, ...]) -> list[Cue]:
    """`sheet` already counts the hidden hitches, and each of those is a plot hook too."""
    traits, rolls, hooks = traits_shown(sheet, hidden), [], []
    for held, item in zip(sheet.hitches + sheet.boons, traits.hitches + traits.boons, strict=True):
        for check in hitch_checks(sheet, held):
            if check.each_game:
                words = f"{check.total.reasons} against {check.difficulty}"
                rolls.append(Cue(True, item.name, words, item.secret, item.waiting))
        if held.trait.plot_hook or item.secret:
            words = ". ".join(filter(None, (item.detail, item.level, item.note)))
            hooks.append(Cue(False, item.name, words, item.secret, item.waiting))
    return rolls + hooks


def cue_sources(book: Rulebook) -> CueSources:
    traits: list[Trait] = [*book.catalogue.hitches.values(), *book.catalogue.boons.values()]
    return CueSources(
        rolls=[each for each in traits if _calls_for_a_roll(each)],
        hooks=[each for each in traits if each.plot_hook],
        hooks_if_secret=list(book.catalogue.hitches.values()),
    )


def _calls_for_a_roll(trait: Trait) -> bool:
    return any(isinstance(effect, Check) and effect.each_game for effect in trait.effects)
