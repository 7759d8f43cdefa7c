"""A character as staff see it in a scene: the one place in play where secret hitches count."""

from typing import NamedTuple

from characters.jidian.play import log, vitals
from characters.jidian.play.marking import InPlay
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


class Secret(NamedTuple):
    name: str
    summary: str
    facts: tuple[Fact, ...]


class Actor:
    def __init__(self, playing: InPlay) -> None:
        # On the viewer's own character nothing hidden was loaded, so none of it counts.
        self.loaded = loaded = playing.loaded
        self.character = loaded.character
        sheet = loaded.sheet_with_secrets
        self.tally = tally = Tally(sheet, playing.tally.marks)
        self.body = tally.body
        self.initiative = figure_of("Initiative", sheet.stats.initiative)
        self.turn = (
            -sheet.stats.initiative.value,
            -sheet.attributes["Agility"],
            fold_name(self.character.name),
            self.character.pk,
        )
        self.tracks = vitals.vital_tracks(tally)
        self.states = vitals.state_sentences(self.body)
        self.defenses = vitals.defense_figures(sheet, playing.kit.values())
        self.other_defenses = vitals.other_defenses(sheet)
        self.last_marks = [line for line in log.log_lines(playing.record) if not line.is_money][:3]
        self.secrets = [
            _secret_summary(sheet, h) for h in sheet.hitches if h.entry in loaded.hidden
        ]


def _secret_summary(sheet: Sheet, held: HeldTrait) -> Secret:
    modifiers = held.trait.model_copy(update={"effects": tuple(held.effects(effects.Modifier))})
    facts = (
        *map(_check_fact, checks.hitch_checks(sheet, held)),
        *describe_effects(sheet.book.catalogue, modifiers),
    )
    return Secret(sheet.book.name(held.entry), held.trait.summary, facts)


def _check_fact(check: checks.HitchCheck) -> Fact:
    net = check.total.value - check.difficulty
    cases = [
        Fact(o.when, f"{with_sign(o.amount)}, so {chance_in_words(net + o.amount)}.")
        for o in check.offers
    ]
    text = f"{check.total.reasons} against {check.difficulty}, {chance_in_words(net)} to resist."
    return Fact(check.when, text, cases=(*cases, Fact("On a failure", check.failure)))
