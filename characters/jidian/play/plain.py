"""A character's marks and kit as plain data, for a file to carry."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Self
from uuid import uuid4

from pydantic import AwareDatetime, Field, model_validator

from characters.jidian.play import limits
from characters.limits import REASON
from characters.models import Character
from characters.models.play import MarkRow
from characters.play import records
from rulesapp.jidian.play.kit import Item
from rulesapp.jidian.play.marks import MarkKind
from rulesapp.spec import Spec

MOST_MARKS = 20_000
MONTH = re.compile(r"2[0-9]{3}-(0[1-9]|1[0-2])")
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(2000, 1, 1, tzinfo=UTC), le=datetime(2199, 1, 1, tzinfo=UTC))
]


class PlainMark(Spec):
    kind: MarkKind
    at: Moment
    amount: int = Field(default=0, ge=0, le=limits.MONEY)
    note: str = Field(default="", max_length=REASON, pattern=r"^[^\x00]*$")

    @model_validator(mode="after")
    def _income_names_its_month(self) -> Self:
        if self.kind == MarkKind.INCOME and not MONTH.fullmatch(self.note):
            raise ValueError("the note of an income is its month, such as 2026-03")
        return self


class PlainPlay(Spec):
    marks: tuple[PlainMark, ...] = Field(default=(), max_length=MOST_MARKS)
    kit: tuple[Item, ...] = Field(default=(), max_length=records.MOST_KIT)


def read(character: Character) -> dict[str, Any]:
    """Ready for JSON. A mark that was undone is left out, and so is who made each."""
    record = records.record_of(character)
    marks = [
        {"kind": row.kind, "at": row.made_at.isoformat(), "amount": row.amount, "note": row.note}
        for row in record.standing
    ]
    return {"marks": marks, "kit": [row.item for row in record.kit]}


def restore(character: Character, data: object) -> None:
    """Give a new character what `read` returned, in the transaction that creates or locks it.

    One that has marks or kit already is left as it is. Bad data raises pydantic's ValidationError.
    """
    plain = PlainPlay.model_validate(data)
    record = records.record_of(character)
    if record.marks or record.kit:
        return
    rows = [
        MarkRow(character=character, kind=m.kind, amount=m.amount, note=m.note, made_at=m.at)
        for m in plain.marks
    ]
    records.append([(record, rows)])
    records.add_kit(character, {uuid4(): item.model_dump(mode="json") for item in plain.kit})
