"""Checks that have been made, as the play screen and the GM's table show them."""

from typing import NamedTuple

from rulesapp.engine.builds import Build, Entry
from rulesapp.percentile.play.checks import outcome_of
from rulesapp.percentile.result_types import CheckResult
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import Kind, Outcome, SkillRef
from rulesapp.percentile.wording import check_dice, check_terms


class LoggedCheck(NamedTuple):
    entry: Entry
    skill: str
    outcome: Outcome
    day: int
    terms: str
    dice: str


def logged_check(book: Rulebook, entry: Entry) -> LoggedCheck:
    return LoggedCheck(
        entry=entry,
        skill=book.catalogue.name(SkillRef.of(entry)),
        outcome=outcome_of(entry),
        day=CheckResult.of(entry).day,
        terms=check_terms(entry),
        dice=check_dice(entry) + "".join(f", and {face} on D3" for face in entry.dice[2:]),
    )


def latest_results(book: Rulebook, build: Build, most: int) -> list[LoggedCheck]:
    """The newest comes first."""
    made = [entry for entry in reversed(build.standing) if entry.kind == Kind.CHECK]
    return [logged_check(book, entry) for entry in made[:most]]
