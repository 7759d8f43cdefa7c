"""Hitches that staff choose in secret for a character with Amnesia.

They are passed in beside the player's build and never inside it, so nothing that is worked out
for the player can depend on them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesapp.engine.builds import Build, Entry, Source
from rulesapp.engine.problems import Problem, Refused
from rulesapp.jidian.catalogue import effects, withdrawn
from rulesapp.jidian.sheet import legality
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.holdings import HeldTrait
from rulesapp.jidian.sheet.sheet import Sheet, evaluate
from rulesapp.jidian.terms import Kind, Pool


@dataclass(frozen=True, slots=True)
class Allowance:
    cp: int
    chosen: int

    @property
    def left(self) -> int:
        return self.cp - self.chosen


def secret_allowance(sheet: Sheet, hidden: Sequence[Entry]) -> Allowance:
    revealed = [entry for entry in sheet.build.standing if entry.source == Source.SECRET]
    return Allowance(
        cp=sum(effect.cp for _, effect in sheet.held.effects(effects.SecretHitches)),
        chosen=-sum(cp_price(sheet.held, entry) for entry in (*revealed, *hidden)),
    )


def within_allowance(sheet: Sheet, hidden: Sequence[Entry]) -> list[Entry]:
    """Keep the secrets that the character's Amnesia has room for, earliest first."""
    kept: list[Entry] = []
    taken = {sheet.book.slot(e) for e in sheet.build.standing if e.source == Source.SECRET}
    for entry in hidden:
        slot = sheet.book.slot(entry)
        if slot not in taken and secret_allowance(sheet, [*kept, entry]).left >= 0:
            kept.append(entry)
            taken.add(slot)
    return kept


def hides_hitches(sheet: Sheet, entry: Entry) -> bool:
    if entry.kind != Kind.HITCH:
        return False
    hitch = HeldTrait(sheet.book.catalogue.hitches[entry.key], entry)
    return any(hitch.effects(effects.SecretHitches))


def with_secrets(sheet: Sheet, hidden: Sequence[Entry]) -> Sheet:
    return evaluate(sheet.book, sheet.build.then(*hidden)) if hidden else sheet


def secret_clashes(sheet: Sheet, hidden: Sequence[Entry]) -> list[Problem]:
    """Return the ways in which secret hitches are at odds with the player's own choices."""
    asked = sheet.held.after(sheet.build.requests)
    found = [
        Problem("duplicate", f"The player has {sheet.book.name(entry)} too.")
        for entry in hidden
        if sheet.book.slot(entry) in asked.entries
    ]
    return found + legality.new_problems(asked, asked.after(hidden))


def choose_secret(sheet: Sheet, hidden: Sequence[Entry], choice: Entry) -> tuple[Entry, ...]:
    book, name = sheet.book, sheet.book.name(choice)
    others = [entry for entry in hidden if book.slot(entry) != book.slot(choice)]
    held = with_secrets(sheet, others).held
    if book.slot(choice) in held.entries or hides_hitches(sheet, choice):
        raise Refused("duplicate", f"The character already has {name}.")
    problems = withdrawn.problems_of_taking(held, choice)
    problems += legality.problems_with(held, choice)
    if problems:
        raise Refused.because(problems[0])
    room, cp = secret_allowance(sheet, others), -cp_price(held, choice)
    if cp > room.left:
        message = f"{name} is {cp} CP, and {max(0, room.left)} of {room.cp} are left to choose."
        raise Refused("hitch-cap", message)
    return (*others, replace(choice, pool=Pool.XP, paid=0, source=Source.SECRET))


def reveal_secret(sheet: Sheet, secret: Entry) -> Build:
    if found := secret_clashes(sheet, [secret]):
        raise Refused(found[0].code, f"Settle the clash first. {found[0].message}")
    return sheet.build.then(sheet.held.with_replaces_set(secret))


def check_nothing_hidden(sheet: Sheet, hidden: Sequence[Entry], change: Entry) -> None:
    """Amnesia can be bought off only once its secret hitches are revealed."""
    if change.level != 0 or not hides_hitches(sheet, replace(change, level=1)):
        return
    name = sheet.book.name(change)
    if hidden:
        raise Refused("prerequisite", f"Reveal the secret hitches before {name} goes.")
    if change.waits and (left := secret_allowance(sheet, hidden).left) > 0:
        message = f"{left} CP of secret hitches are still to be chosen and revealed first."
        raise Refused("prerequisite", message)
