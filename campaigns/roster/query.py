"""Reading "who has ...?" as staff type it, in any game."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from rulesapp.engine.problems import Refused
from rulesapp.text.names import nearest_name

T = TypeVar("T")

PHRASE = re.compile(
    r"(?:who has )?(?:an? |the )?(?P<name>.*?)"
    r"(?: (?:at )?(?:level )?(?P<level>\d{1,3}) ?%? ?(?:\+|or more|or better)?)?\??",
    re.IGNORECASE | re.DOTALL,
)


def name_and_level(phrase: str) -> tuple[str, int | None]:
    """From "an Enemy", "Surgery 3 or more" or "Electronics 40%"."""
    parsed = PHRASE.fullmatch(phrase)
    assert parsed is not None
    return parsed["name"], int(parsed["level"]) if parsed["level"] else None


def each_phrase(
    text: str, meanings: Callable[[str], list[T]], known: Iterable[str]
) -> tuple[T, ...]:
    """Several things may be asked at once, with commas."""
    # A name may have a comma of its own, as Alcoholism, Recovered does.
    wanted = [] if ":" in text else meanings(text)
    for phrase in [] if wanted else filter(None, map(str.strip, text.split(","))):
        if not (meant := meanings(phrase)):
            near = nearest_name(phrase, known)
            hint = f" Did you mean {near}?" if near else ""
            raise Refused("unknown", f"The rules have nothing called “{phrase}”.{hint}")
        wanted += meant
    return tuple(wanted)
