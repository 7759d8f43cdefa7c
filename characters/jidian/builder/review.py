"""What the builder's last section shows: open items, the latest purchase and the wish list."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst

from characters.jidian.loading import LoadedCharacter
from rulesapp.engine.builds import Entry, Status
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.purchases.reversals import undoable_entry
from rulesapp.jidian.purchases.wishes import PlannedStep, plan_wishes
from rulesapp.jidian.terms import Kind
from rulesapp.jidian.wording import describe_entry, describe_request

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


def review_context(loaded: LoadedCharacter) -> dict[str, Any]:
    book, build, sheet = loaded.book, loaded.build, loaded.sheet
    declined = () if build.finished else (e for e in build.creation if e.status == Status.DECLINED)
    latest, levelling, planned = undoable_entry(build, book), Levelling(sheet), plan_wishes(sheet)
    return {
        "open_items": [
            OpenItem(entry, capfirst(describe_request(book, entry)), TAB_OF[Kind(entry.kind)])
            for entry in (*declined, *build.waiting)
        ],
        "latest": latest and OpenItem(latest, describe_entry(book, latest), ""),
        "plan": planned,
        "wishes": [
            Wish(
                step,
                capfirst(describe_request(book, step.wish)),
                not levelling.offer(step.wish).problems,
            )
            for step in planned.steps
        ],
    }
