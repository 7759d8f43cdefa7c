from datetime import UTC, datetime, timedelta

from rulesapp.jidian.play.challenges import resolve_roll
from rulesapp.jidian.play.combat import DAMAGE
from rulesapp.jidian.play.marks import Mark, MarkKind
from rulesapp.jidian.play.rolls import Rolls
from rulesapp.jidian.play.tally import Tally
from rulesapp.jidian.sheet.holdings import skill_ref
from tests.rulesapp.jidian.characters import draft, parse_entry

DUSK = datetime(2026, 3, 7, 20, tzinfo=UTC)


def minutes_after_dusk(minutes):
    return DUSK + timedelta(minutes=minutes)


def sheet(*choices):
    return draft(*choices).sheet


def roll(skill, *choices):
    return Rolls(sheet(*choices)).skill(skill_ref(parse_entry(skill)))


def offered_modifiers(roll):
    return {offer.when: offer.amount for offer in roll.offers}


def with_mark(tally, kind, amount=0, *, at=DUSK, note=""):
    return Tally(tally.sheet, tally.marks + tally.admit(Mark(MarkKind(kind), at, amount, note)))


def damage(modifier, resistance, dice):
    """The engine's table, read as the play screen's script should read it."""
    outcome = resolve_roll(modifier, resistance, dice)
    if outcome.verdict not in DAMAGE:
        return 0
    basis, plus = DAMAGE[outcome.verdict]
    return {"margin": outcome.margin, "total": modifier}[basis] + plus
