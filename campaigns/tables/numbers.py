"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

# Not three decimals: 1.000 is a thousand in half the world.
NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:[.,][0-9]{1,2}|(?:\.[0-9]{1,15})?e[-+]?[0-9]{1,2})?")


def parse_number(cell: str) -> Decimal | None:
    """An apostrophe in front is how a spreadsheet keeps "+2" from being a formula."""
    text = unicodedata.normalize("NFKC", cell).casefold().removeprefix("'").strip()
    return Decimal(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def whole_number(cell: str) -> int | None:
    found = parse_number(cell)
    return int(found) if found is not None and found == int(found) else None
