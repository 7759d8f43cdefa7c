"""Naming some of a list that may be a thousand long."""

from collections.abc import Sequence

from rulesapp.text.names import list_in_words


def first_few_in_words(names: Sequence[str], most: int = 5) -> str:
    """Return words such as "A, B, C and 12 more". One too many is named all the same."""
    more = len(names) - most
    return list_in_words([*names[:most], f"{more:,} more"] if more > 1 else names)
