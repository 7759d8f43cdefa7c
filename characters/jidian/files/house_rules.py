"""House rules as a person would copy them from a table."""

import re
from typing import Any

NUMBER = r"\s*[0-9]{1,9}\s*"
NUMBERS = re.compile(rf"{NUMBER}(,{NUMBER})+")


def with_lists_from_text(rules: Any) -> Any:
    """The text “5, 10, 15” is a list of three."""
    if not isinstance(rules, dict):
        return rules
    return {key: _as_list(value) for key, value in rules.items()}


def _as_list(value: object) -> object:
    is_a_list = isinstance(value, str) and NUMBERS.fullmatch(value)
    return list(map(int, str(value).split(","))) if is_a_list else value
