"""Marks in plain words."""

from datetime import date
from typing import NamedTuple

from characters.models.play import MarkRow
from characters.play.records import UNDO, PlayRecord
from rulesapp.engine.money import SIGNS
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
    MarkKind.OPENING: "Began with ${amount:,}",
    MarkKind.INCOME: "Income of ${amount:,}",
    MarkKind.RECEIVE: "Received ${amount:,}",
    MarkKind.PAY: "Paid ${amount:,}",
    MarkKind.GAIN: "Made ${amount:,} on the markets",
    MarkKind.LOSS: "Lost ${amount:,} on the markets",
}


class LogLine(NamedTuple):
    row: MarkRow
    undone: bool

    @property
    def description(self) -> str:
        row = self.row
        hits = count_in_words(row.amount, "Hit")
        words = DESCRIPTIONS[row.kind].format(amount=row.amount, hits=hits)
        if row.kind == MarkKind.INCOME:
            return f"{words} for {date.fromisoformat(f'{row.note}-01'):%B %Y}"
        return f"{words}: {row.note}" if row.note else words

    @property
    def is_money(self) -> bool:
        return self.row.kind in (*SIGNS, MarkKind.OPENING)


def log_lines(record: PlayRecord) -> list[LogLine]:
    """The newest comes first."""
    undone = record.undone
    return [LogLine(row, row.pk in undone) for row in reversed(record.marks) if row.kind != UNDO]


def latest_lines(record: PlayRecord, most: int, *, of_money: bool) -> list[LogLine]:
    return [line for line in log_lines(record) if line.is_money == of_money][:most]
