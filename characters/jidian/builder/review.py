"""What the builder's last section shows: open items, the latest purchase and the wish list."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst

from characters.jidian.loading import Loaded
from rulesapp.engine.builds import Entry, Status
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.purchases.reversals import undoable
from rulesapp.jidian.purchases.wishes import PlannedStep, plan
from rulesapp.jidian.terms import Kind
from rulesapp.jidian.wording import describe, wanted

TAB_OF = {Kind.BOON: "boons", Kind.HITCH: "hitches", Kind.TALENT: "talents"}


@dataclass(frozen=True, slots=True)
class OpenItem:
    entry: Entry
    words: str
    tab: str


@dataclass(frozen=True, slots=True)
class Wish:
    step: PlannedStep
    words: str
    can_buy: bool


def review_context(loaded: Loaded) -> dict[str, Any]:
    book, build, sheet = loaded.book, loaded.build, loaded.sheet
    declined = () if build.finished else (e for e in build.creation if e.status == Status.DECLINED)
    latest, levelling, planned = undoable(build, book), Levelling(sheet), plan(sheet)
    return {
        "open_items": [
            OpenItem(entry, capfirst(wanted(book, entry)), TAB_OF[Kind(entry.kind)])
            for entry in (*declined, *build.waiting)
        ],
        "latest": latest and OpenItem(latest, describe(book, latest), ""),
        "plan": planned,
        "wishes": [
            Wish(step, capfirst(wanted(book, step.wish)), not levelling.offer(step.wish).problems)
            for step in planned.steps
        ],
    }
