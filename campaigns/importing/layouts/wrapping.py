"""Mending the lists of a pasted sheet, whose lines may be wrapped in the middle of a trait."""

import re

from campaigns.importing import limits
from campaigns.importing.layouts.sheet_lines import begins_with_a_field, label_and_value
from campaigns.importing.text import labels
from campaigns.importing.text.levels import ends_in_a_level, take_first_level
from campaigns.importing.text.lists import BULLET, split_outside_brackets
from campaigns.importing.text.vocabulary import SKILL, Takes, Vocabulary
from campaigns.tables.tabs import Rows

# Each line that is joined copies all that came before it.
LONGEST_LIST = 20_000
OPEN_BRACKET = re.compile(r"\([^()]*$")
CLOSING_BRACKET = re.compile(r"[^()]*\)")


def with_wrapped_lines_joined(rows: Rows, vocabulary: Vocabulary) -> Rows:
    joined: Rows = []
    for above, row in zip([[], *rows], rows, strict=False):
        are_lines = len(above) == len(row) == 1 and above[0] and row[0]
        if (
            are_lines
            and len(joined[-1][0]) < LONGEST_LIST
            and _is_wrapped(joined[-1][0][-limits.LETTERS_OF_AN_ITEM :], row[0], vocabulary)
        ):
            gap = "" if re.search(r"\w-$", above[0]) else " "
            joined[-1] = [f"{joined[-1][0]}{gap}{row[0]}"]
        else:
            joined.append(row)
    return joined


def _is_wrapped(line: str, below: str, vocabulary: Vocabulary) -> bool:
    if OPEN_BRACKET.search(line) and CLOSING_BRACKET.match(below):
        return True
    label, value = label_and_value(line)
    is_labelled = labels.field_of(label) in labels.LISTS and not vocabulary.terms_named(label)
    items, next_items = map(split_outside_brackets, (value if is_labelled else line, below))
    is_a_list = len(items) > (0 if is_labelled else 1) and not line.endswith((",", ";", "."))
    if not (is_a_list and next_items) or BULLET.match(below):
        return False
    end, start = items[-1], next_items[0]
    terms, rest = vocabulary.leading_terms(f"{end} {start}")
    if not terms or (ends_in_a_level(end) and not start.startswith(("(", "- "))):
        return False
    if len(rest) < len(start):
        return True  # The break is within the trait's name.
    if begins_with_a_field(below) or labels.field_named(below):
        return False
    if take_first_level(start)[0] or start.startswith("(") or end.endswith((":", "-", "–")):
        return True
    # A skill still lacks its level, or some words still lack their end.
    if terms[0].kind == SKILL:
        goes_on = terms[0].takes == Takes.SPECIALTY and not vocabulary.comes_free(end)
        goes_on = goes_on and ends_in_a_level(start)
    else:
        is_described = terms[0].takes != Takes.NOTHING and bool(re.search(r"[:–—]|- ", end))
        goes_on = is_described and (terms[0].takes == Takes.CHOICE or start[0].islower())
    return goes_on and not vocabulary.trait_named(start)
