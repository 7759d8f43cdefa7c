"""A character as staff see it in a scene. Nowhere else in play do secret hitches count."""

from typing import NamedTuple

from characters.jidian.play import log
from characters.jidian.play.marking import InPlay
from characters.jidian.play.vitals import Vitals
from characters.sheet.figures import figure_of
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.play import checks
from rulesapp.jidian.play.challenges import chance_in_words
from rulesapp.jidian.play.tally import Tally
from rulesapp.jidian.reference.effects import describe_effects
from rulesapp.jidian.sheet.holdings import HeldTrait
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.reference.articles import Fact
from rulesapp.text.names import fold_name
from rulesapp.text.phrasing import with_sign

MARKS_SHOWN = 3


class SecretHitch(NamedTuple):
    name: str
    summary: str
    facts: tuple[Fact, ...]


class Actor(Vitals):
    def __init__(self, playing: InPlay) -> None:
        # No secrets are loaded for the viewer's own character, so on that one none count.
        self.loaded = loaded = playing.loaded
        self.character = loaded.character
        sheet = loaded.sheet_with_secrets
        super().__init__(Tally(sheet, playing.tally.marks), playing.arms)
        self.initiative = figure_of("Initiative", sheet.stats.initiative)
        self.turn = (
            -sheet.stats.initiative.value,
            -sheet.attributes["Agility"],
            fold_name(self.character.name),
            self.character.pk,
        )
        self.last_marks = log.log_lines(playing.record)[:MARKS_SHOWN]
        self.secrets = [
            _describe_secret(sheet, held) for held in sheet.hitches if held.entry in loaded.hidden
        ]


def _describe_secret(sheet: Sheet, held: HeldTrait) -> SecretHitch:
    modifiers = held.trait.model_copy(update={"effects": tuple(held.effects(effects.Modifier))})
    facts = (
        *map(_check_fact, checks.hitch_checks(sheet, held)),
        *describe_effects(sheet.book.catalogue, modifiers),
    )
    return SecretHitch(sheet.book.name(held.entry), held.trait.summary, facts)


def _check_fact(check: checks.HitchCheck) -> Fact:
    net = check.total.value - check.difficulty
    cases = [
        Fact(offer.when, f"{with_sign(offer.amount)}, so {chance_in_words(net + offer.amount)}.")
        for offer in check.offers
    ]
    text = f"{check.total.reasons} against {check.difficulty}, {chance_in_words(net)} to resist."
    return Fact(check.when, text, cases=(*cases, Fact("On a failure", check.failure)))
