"""Training: two checks a week, and 1 xp for each that succeeds."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.downtime import Means
from rulesapp.engine.problems import Problem, Refused
from rulesapp.percentile.dice import D100, Dice
from rulesapp.percentile.play.attempts import highest_success
from rulesapp.percentile.result_types import TrainingResult
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.sheet import Sheet, check_in_play, check_in_use
from rulesapp.percentile.terms import Kind, Regime, SkillRef

CHECKS_A_WEEK = 2
KNOWLEDGE_TIMES = 4
MOST_WEEKS = 104


@dataclass(frozen=True, slots=True)
class Course:
    chance: int
    # This is set when the xp would be of no use for raising this skill.
    warning: Problem | None


def downtime_allowance(sheet: Sheet, weeks: int) -> list[Means]:
    """Every character can train through all the weeks of a downtime."""
    return [Means("training", "Training", "Training", weeks, "week", is_divisible=True)]


def plan_course(sheet: Sheet, ref: SkillRef, regime: Regime = Regime.CLASS) -> Course:
    line = sheet.line(ref)
    score = line.attribute.value
    against = KNOWLEDGE_TIMES * score if line.skill.knowledge else max(line.value.value, score)
    limit = line.skill.shown(line.training_limit)
    message = f"Training takes {line.name} no higher than {limit}, and it is at {line.shown}."
    at_the_limit = line.value.value >= line.training_limit
    warning = Problem("training-limit", message) if at_the_limit else None
    return Course(sheet.book.modified(against, regime.difficulty), warning)


def training_dice(weeks: int) -> list[Dice]:
    if not 1 <= weeks <= MOST_WEEKS:
        raise Refused("level-range", f"Train for 1 to {MOST_WEEKS} weeks at a time.")
    return [D100] * (weeks * CHECKS_A_WEEK)


def xp_from(rolls: Sequence[int], chance: int) -> int:
    return sum(D100.total([roll]) <= highest_success(chance) for roll in rolls)


def record_training(
    sheet: Sheet, ref: SkillRef, rolls: Sequence[int], regime: Regime = Regime.CLASS
) -> Build:
    """`rolls` has one D100 for each check, so an odd one is half a week."""
    check_in_play(sheet)
    if not rolls:
        raise Refused("roll-missing", f"Roll {D100} twice for each week of training.")
    ref, chance = sheet.line(ref).ref, plan_course(sheet, ref, regime).chance
    check_in_use(sheet, ref)
    xp = xp_from(rolls, chance)
    result = TrainingResult(regime=regime, chance=chance)
    entry = Entry(Kind.TRAINING, ref.key, ref.detail, dice=tuple(rolls), result=result)
    return sheet.build.then(Purse(training=xp).gained_by(entry))
