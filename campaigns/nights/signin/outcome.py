"""All that a mapped sign-in list comes to. The page and the command both ask here."""

from collections import abc
from dataclasses import dataclass

from campaigns.awards.giving import usual_award
from campaigns.nights.signin.lines import sort_rows
from campaigns.nights.signin.purpose import SignInList
from campaigns.nights.signin.tally import MOST_DOUBTS, Answer, Tally, tally_lines
from campaigns.tables.choosing import remarks_on_tabs
from campaigns.tables.mapping import Mapping
from campaigns.tables.tabs import Tab

TOO_MANY = f"Over {MOST_DOUBTS} rows need settling. Is this the right file and campaign?"


@dataclass(frozen=True, slots=True)
class Outcome:
    tally: Tally
    # What was left out, and why.
    remarks: list[str]
    # What stops the whole list from being used.
    fault: str
    is_settled: bool


def outcome_of(
    tabs: list[Tab], mapping: Mapping, purpose: SignInList, answers: abc.Mapping[int, Answer]
) -> Outcome:
    remarks = remarks_on_tabs(tabs, mapping.table)
    if mapping.problems:
        return Outcome(Tally([]), remarks, "", is_settled=False)
    rows = sort_rows(mapping, purpose)
    remarks += rows.remarks
    usual = usual_award(purpose.campaign)
    found = tally_lines(rows.lines, purpose.directory, usual=usual, answers=answers)
    if found.gave_up:
        return Outcome(Tally([]), remarks, TOO_MANY, is_settled=False)
    return Outcome(found, remarks, rows.fault, is_settled=not (rows.fault or found.doubtful))
