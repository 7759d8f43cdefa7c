"""Exceptions: one named rule, waived for one character. Each is a line of its history."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace

from rulesapp.catalogue.spec import Named
from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.problems import Problem

WAIVER = "waiver"
WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class WaivableRule:
    """This describes a rule that staff may waive."""

    id: str
    heading: str
    # These say what the waiver allows, such as "Computer Hacking without Computer Operations".
    words: str


def rule_id(code: str, *about: str) -> str:
    """Return an id such as "prerequisite:skill:computer-hacking"."""
    return ":".join((code, *about))


def withdrawn_rules(entries: Iterable[Named]) -> list[WaivableRule]:
    return [
        WaivableRule(
            rule_id(WITHDRAWN, e.kind, e.key), "Withdrawn", f"{e.name}, though it is withdrawn"
        )
        for e in entries
        if e.withdrawn
    ]


def withdrawal_problems(
    entries: Iterable[Named], waived: Container[str], advice: str = "It can't be taken or raised."
) -> list[Problem]:
    """Return one for each entry that the campaign has withdrawn, unless that is waived."""
    by_rule = {rule_id(WITHDRAWN, e.kind, e.key): e for e in entries if e.withdrawn}
    return [
        Problem(WITHDRAWN, f"{entry.name} has been withdrawn. {advice}", rule, rule)
        for rule, entry in by_rule.items()
        if rule not in waived
    ]


def advice_to_holder(build: Build) -> str:
    """Say what becomes of a withdrawn entry that the character already has."""
    if build.finished:
        return "It stays, and can't be raised."
    return "A new character must do without it."


def waivers_in_force(build: Build) -> list[Entry]:
    latest = {entry.detail: entry for entry in build.history if entry.kind == WAIVER}
    return [entry for entry in latest.values() if entry.level]


def waived_rules(build: Build) -> frozenset[str]:
    return frozenset(entry.detail for entry in waivers_in_force(build))


def waiver_entry(rule: str, words: str, *, reason: str = "", ended: bool = False) -> Entry:
    entry = Entry(WAIVER, detail=rule, level=int(not ended), note=words, paid=0)
    return replace(entry, source=Source.GRANTED, reason=reason)


def add_waiver(build: Build, rule: WaivableRule, *, reason: str) -> Build:
    if rule.id in waived_rules(build):
        return build
    return build.then(waiver_entry(rule.id, rule.words, reason=reason))


def end_waivers(build: Build, waivers: Iterable[Entry], *, reason: str = "") -> Build:
    """What was bought under them stays bought. One that has already ended is skipped."""
    current = waivers_in_force(build)
    ending = (entry for entry in waivers if entry in current)
    return build.then(*(waiver_entry(e.detail, e.note, reason=reason, ended=True) for e in ending))


def without_waivers(build: Build) -> Build:
    return replace(build, history=tuple(e for e in build.history if e.kind != WAIVER))


def describe_waiver(entry: Entry) -> str:
    return f"Exception {'made' if entry.level else 'ended'}: {entry.note}"
