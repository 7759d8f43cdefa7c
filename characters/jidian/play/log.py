"""Wounds and Hero Points in plain words. Money has the purse's ledger."""

from typing import NamedTuple

from characters.models.play import MarkRow
from characters.play.records import PlayRecord
from rulesapp.jidian.play.marks import MarkKind
from rulesapp.text.phrasing import count_in_words

DESCRIPTIONS: dict[str, str] = {
    MarkKind.WOUND: "Lost {hits}",
    MarkKind.HEAL: "Healed {hits}",
    MarkKind.SUBDUAL: "Lost {amount} Subdual",
    MarkKind.RECOVER: "Recovered {amount} Subdual",
    MarkKind.STABILIZE: "Stabilized",
    MarkKind.HERO_POINT: "Spent a Hero Point",
    MarkKind.REFRESH: "Hero Points refreshed",
}


class LogLine(NamedTuple):
    row: MarkRow
    undone: bool

    @property
    def description(self) -> str:
        row = self.row
        hits = count_in_words(row.amount, "Hit")
        return DESCRIPTIONS[row.kind].format(amount=row.amount, hits=hits)


def log_lines(record: PlayRecord) -> list[LogLine]:
    """The newest comes first."""
    undone, rows = record.undone, reversed(record.marks)
    return [LogLine(row, row.pk in undone) for row in rows if row.kind in DESCRIPTIONS]
