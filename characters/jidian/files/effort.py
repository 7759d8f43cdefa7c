"""How much work a history is to judge, since each change is compared with all that is held."""

from collections.abc import Sequence

from characters.files import limits
from characters.files.validation import Unreadable
from rulesapp.engine.builds import Entry, Source
from rulesapp.engine.replaying import Step
from rulesapp.jidian.replay.steps import Aim, steps_of, undone_at_once
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.holdings import HELD_KINDS
from rulesapp.jidian.sheet.sheet import Sheet

# A step that may take something away has the whole character judged again, so it counts for more.
WEIGHT_OF_A_LOSS = 10


def comparisons_of(sheet: Sheet) -> int:
    return _count_comparisons(sheet.book, sheet.build.creation, steps_of(sheet.build))


def checked_share_of_work(
    book: Rulebook, creation: Sequence[Entry], steps: Sequence[Step]
) -> float:
    """1 is all the work that one file may take, and more is refused."""
    share = _count_comparisons(book, creation, steps) / limits.COMPARISONS
    if share > 1:
        raise Unreadable(
            "This is more than a character can hold: it has too many different skills, boons and "
            "hitches for so many changes."
        )
    return max(share, len(steps) / limits.LINES)


def _count_comparisons(book: Rulebook, creation: Sequence[Entry], steps: Sequence[Step]) -> int:
    levels = {book.slot(entry): entry.level for entry in creation}
    total, waiting = len(creation) ** 2 // 2, 0
    undone = undone_at_once(steps)
    changes = {step.entry.id for step in steps if step.entry.kind in HELD_KINDS} - undone
    for step in steps:
        entry, weight = step.entry, 0
        if entry.reverses:
            weight = WEIGHT_OF_A_LOSS * (entry.reverses in changes)
        elif entry.id in changes and (entry.counts or entry.paid is None):
            slot = book.slot(entry)
            lowers = step.action != Aim.RAISE and entry.level <= levels.get(slot, 0)
            takes_away = lowers or step.action == Aim.LOSE or entry.source == Source.SECRET
            weight = WEIGHT_OF_A_LOSS if takes_away or entry.was else 1
            levels[slot] = max(levels.get(slot, 0) + (step.action == Aim.RAISE), entry.level)
        waiting += entry.waits
        total += weight * (len(levels) + waiting) + waiting
    return total
