"""From bytes to plain JSON values, refusing what no character file could hold."""

import json
import re
from dataclasses import dataclass
from typing import Any

from characters.files import limits
from characters.files.validation import Unreadable
from characters.text_encoding import decode_text
from rulesapp.catalogue.entries import Place
from rulesapp.text.json_errors import quoted_text

# PostgreSQL can't store U+0000, and UTF-8 can't encode half of a surrogate pair.
NOT_TEXT = re.compile("[\x00\ud800-\udfff]")
TOO_DEEP = f"Lists and objects nest more than {limits.NESTING} deep."
STRAY_MARKS = {
    "“”‘’'": 'Use straight double quotes (")',
    "/#": "Take out the comment",
    "`": "Take out the ``` lines",
}


@dataclass(frozen=True, slots=True)
class _RepeatedKey:
    """Stands for an object that names a key twice, until its place is known."""

    key: str


def decode_json(data: bytes) -> dict[str, Any]:
    if len(data) > limits.BYTES:
        raise Unreadable(f"The file is over {limits.MEGABYTES} MB, too big for a character.")
    if not data.strip():
        raise Unreadable("The file is empty.")
    document = _parse_json(data)
    if not isinstance(document, dict | _RepeatedKey):
        raise Unreadable("The file should be one JSON object, from { to }.")
    _check_value((), document)
    assert isinstance(document, dict)
    return document


def _parse_json(data: bytes) -> object:
    try:
        return json.loads(
            decode_text(data), object_pairs_hook=_json_object, parse_int=_json_integer
        )
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"line {error.lineno}, column {error.colno}: This isn't valid JSON."
        raise Unreadable(f"{message} {_likely_cause(error) or reason}.") from None
    except UnicodeDecodeError:
        raise Unreadable("This isn't text. The file should be JSON, saved as UTF-8.") from None
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None


def _likely_cause(error: json.JSONDecodeError) -> str | None:
    found = error.doc[error.pos : error.pos + 1]
    if found in ("}", "]") and error.doc[: error.pos].rstrip().endswith(","):
        return f"Take out the comma before the {found}"
    return next((cause for marks, cause in STRAY_MARKS.items() if found and found in marks), None)


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | _RepeatedKey:
    found = {}
    for key, value in pairs:
        if key in found:
            return _RepeatedKey(key)
        found[key] = value
    return found


def _json_integer(digits: str) -> int:
    # Python won't convert thousands of digits. Twenty are already out of every key's range.
    return int(digits[:20])


def _check_value(place: Place, value: object) -> None:
    if len(place) > limits.NESTING:
        raise Unreadable.at(place[:1], TOO_DEEP)
    if isinstance(value, _RepeatedKey):
        raise Unreadable.at(place, f"{quoted_text(value.key)} is listed twice.")
    if value is None:
        raise Unreadable.at(place, "This can't be null. Give a value, or leave it out.")
    for text in (*place[-1:], value):
        if isinstance(text, str) and (found := NOT_TEXT.search(text)):
            raise Unreadable.at(place, f"U+{ord(found[0]):04X} isn't allowed in text.")
    if isinstance(value, dict) and len(value) > limits.LINES:
        raise Unreadable.at(place, f"This can't hold more than {limits.LINES:,} keys.")
    if isinstance(value, dict | list):
        for part, inner in value.items() if isinstance(value, dict) else enumerate(value):
            # A list can hold millions of numbers, and there is nothing to check in one.
            if not (isinstance(part, int) and isinstance(inner, int)):
                _check_value((*place, part), inner)
