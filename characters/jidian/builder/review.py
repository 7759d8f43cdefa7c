"""What the builder's last step shows: items that wait for staff, and the wish list."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst

from characters.jidian.builder.rows import STEP_OF_KIND
from characters.jidian.loading import LoadedCharacter
from rulesapp.engine.builds import Entry, Status
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.purchases.wishes import PlannedStep, plan_wishes
from rulesapp.jidian.wording import describe_request


@dataclass(frozen=True, slots=True)
class OpenItem:
    entry: Entry
    words: str
    step: str


@dataclass(frozen=True, slots=True)
class Wish:
    step: PlannedStep
    words: str
    can_buy: bool


def review_context(loaded: LoadedCharacter) -> dict[str, Any]:
    book, build, sheet = loaded.book, loaded.build, loaded.sheet
    declined = () if build.finished else (e for e in build.creation if e.status == Status.DECLINED)
    levelling, planned = Levelling(sheet), plan_wishes(sheet)
    return {
        "open_items": [
            OpenItem(entry, capfirst(describe_request(book, entry)), STEP_OF_KIND[entry.kind])
            for entry in (*declined, *build.waiting)
        ],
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
