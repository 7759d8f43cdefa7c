"""The spellings of this game's house rules. Each comes to the list that the engine keeps."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from characters.files.games import Values
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.terms import Difficulty
from rulesapp.text.json_errors import did_you_mean, quoted_text
from rulesapp.text.names import fold_name, list_in_words

RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:to|-|–|,|\.\.)\s*([0-9]{1,9})\s*", re.IGNORECASE)
RANGE_KEYS = (("min", "max"), ("low", "high"), ("lowest", "highest"), ("from", "to"))
AMOUNT = re.compile(r"([x×*]?)([0-9]{0,9}\.?[0-9]{1,9})([x×%]?)")
NAMED_AMOUNT = re.compile(
    r"\s*([a-z][a-z _-]*?)[\s:=]*([x×*]?\s*[0-9.].*)", re.IGNORECASE | re.DOTALL
)
LEVELS = {fold_name(level): level for level in Difficulty}
LONGEST_TEXT = 200
# Bare numbers up to this are multipliers, unless a larger one among them shows them to be percent.
HIGHEST_MULTIPLIER = 10


def read_house_rules(rules: Any) -> Any:
    if not isinstance(rules, dict):
        return rules
    readers = {"attribute_range": _read_range, "difficulty": _read_percents}
    return {key: readers[key](value) if key in readers else value for key, value in rules.items()}


def house_rule_values(rules: HouseRules) -> Values:
    """Small percentages get their sign, or they would read back as multipliers."""
    written = rules.model_dump(mode="json")
    if max(rules.difficulty) <= HIGHEST_MULTIPLIER:
        written["difficulty"] = [f"{percent}%" for percent in rules.difficulty]
    return written


def _read_range(value: object) -> object:
    if isinstance(value, str) and (found := RANGE.fullmatch(value[:LONGEST_TEXT])):
        return list(map(int, found.groups()))
    for ends in RANGE_KEYS:
        if isinstance(value, dict) and set(value) == set(ends):
            return [value[end] for end in ends]
    if not isinstance(value, list):
        raise ValueError("Give “attribute_range” as [3, 18] or as “3 to 18”.")
    return value


def _read_percents(value: object) -> list[int]:
    given = _read_amounts(value)
    bare = (amount for amount, unit in given.values() if not unit)
    usual_unit = "%" if max(bare, default=0) > HIGHEST_MULTIPLIER else "x"
    percents = {level: HouseRules().percent(level) for level in Difficulty}
    for level, (amount, unit) in given.items():
        percent = amount if (unit or usual_unit) == "%" else amount * 100
        if percent.denominator != 1:
            raise ValueError(
                f"In “difficulty”, {level.label} comes to {float(percent):g}%. "
                "Give whole percentages, or multipliers such as 0.6, and don't mix the two."
            )
        percents[level] = int(percent)
    return list(percents.values())


def _read_amounts(value: object) -> dict[Difficulty, tuple[Fraction, str]]:
    if isinstance(value, str) and len(value) <= LONGEST_TEXT:
        value = parts = re.split("[,;]", value)
        named = [found for part in parts if (found := NAMED_AMOUNT.fullmatch(part))]
        # In "x2", the x is no name.
        if len(named) == len(parts) and all(fold_name(found[1]) != "x" for found in named):
            return _read_named_amounts((found[1], found[2]) for found in named)
    if isinstance(value, dict):
        return _read_named_amounts(value.items())
    if isinstance(value, list) and len(value) == len(Difficulty):
        return _read_named_amounts(zip(Difficulty, value, strict=True))
    raise ValueError(
        "Give “difficulty” as all five multipliers, such as [2, 1.5, 1, 0.6, 0.3], "
        'or as those that change, such as {"Hard": 0.5}.'
    )


def _read_named_amounts(
    pairs: Iterable[tuple[str, object]],
) -> dict[Difficulty, tuple[Fraction, str]]:
    found = {}
    for name, amount in pairs:
        level = read_difficulty(name)
        if level in found:
            raise ValueError(f"In “difficulty”, {level.label} is listed twice.")
        found[level] = _read_amount(level, amount)
    return found


def read_difficulty(name: object) -> Difficulty:
    labels = [level.label for level in Difficulty]
    choose = f"Give {list_in_words(map(quoted_text, labels), 'or')}."
    if not isinstance(name, str):
        raise ValueError(choose)
    if level := LEVELS.get(fold_name(name[:LONGEST_TEXT])):
        return level
    raise ValueError(
        f"{quoted_text(name)} isn't a difficulty.{did_you_mean(name, labels) or ' ' + choose}"
    )


def _read_amount(level: Difficulty, value: object) -> tuple[Fraction, str]:
    if not (found := AMOUNT.fullmatch("".join(str(value).lower().split()))):
        raise ValueError(f"In “difficulty”, give {level.label} as a number, such as 0.6 or “60%”.")
    return Fraction(found[2]), found[3] or found[1]
