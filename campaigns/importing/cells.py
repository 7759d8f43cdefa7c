"""From a row of the joined table to a draft, by what each column is taken to mean."""

import re
from dataclasses import replace

from campaigns.importing.guessing import AN_ATTRIBUTE, UNKNOWN_TRAIT, ColumnGuesser
from campaigns.importing.limits import MOST_MONEY
from campaigns.importing.text import labels
from campaigns.importing.text.drafts import Draft
from campaigns.importing.text.labels import STAFF_ONLY, UNDER, Field
from campaigns.importing.text.levels import Unit, is_no, is_yes, parse_amount, plain_cell
from campaigns.importing.text.lists import PAIR, split_items
from campaigns.importing.text.mentions import MentionReader
from campaigns.importing.text.phrases import STAFF_ASIDE, Context
from campaigns.importing.text.questions import AS_NOTE, KEEP_AS_NOTE, Question, whole_number_up_to
from campaigns.importing.text.vocabulary import Vocabulary
from campaigns.tables.cells import shortened
from campaigns.tables.mapping import MappedColumn, Mapping
from characters import limits
from rulesapp.text.names import fold_name, tidy_line

XP_OUT_OF = re.compile(r"(\d{1,5}) ?(?:/|of|out of) ?(\d{1,5})(?: ?xp)?", re.IGNORECASE)
UNITS = {
    r"raises": Unit.RAISES,
    r"%|values|percent": Unit.PERCENT,
    r"\b(?:cp|points|pts)\b": Unit.POINTS,
    r"\blevels\b": Unit.LEVELS,
    r"\bskills? \(totals?\)": Unit.TOTAL,
}
NOT_APPROVED = {"draft", "submitted", "sentback", "askingtojoin", "pending"}
NEEDS_NO_NOTE = {"retired", "active", "alive", "approved", "current", "playing", "pc"}


class ColumnReader:
    """It reads the cells of one column."""

    def __init__(self, mapped: MappedColumn, mapping: Mapping, reader: MentionReader) -> None:
        self.meaning, self.cells, self.reader = mapped.meaning, mapped.column.cells, reader
        self.label = labels.own_heading(mapped.column.heading)
        self.title = mapped.column.heading.removeprefix(STAFF_ONLY + UNDER)
        if self.meaning in labels.LISTS:
            self.context = _context_from(mapped.column.heading).under(Field(self.meaning))
        elif self.meaning == Field.TRAIT:
            self.context = _context_of_a_trait(mapped, mapping, reader.vocabulary)

    def read(self, draft: Draft, row: int) -> None:
        cell, meaning, reader = plain_cell(self.cells[row]), self.meaning, self.reader
        if not cell or meaning in (Field.NAME, Field.PLAYER, Field.DERIVED, ""):
            return
        if meaning.startswith(AN_ATTRIBUTE):
            for line in cell.split("\n"):
                reader.read_pair(draft, meaning.removeprefix(AN_ATTRIBUTE), line, Context())
        elif meaning == Field.TRAIT:
            reader.read_pair(draft, self.label, cell, self.context)
        elif meaning == Field.NATIVE:
            names = (n for line in cell.split("\n") for n in split_items(line, reader.vocabulary))
            draft.native_languages += [name.partition(PAIR)[0] for name in names]
        elif meaning in labels.LISTS:
            reader.read_list(draft, cell, self.context)
        elif meaning in labels.AMOUNTS:
            self._read_amounts(draft, cell)
        elif meaning == Field.STAFF_NOTE:
            self._read_staff_note(draft, cell)
        elif not is_no(cell) or (meaning == Field.NOTE and cell.isalpha()):
            self._read_text(draft, cell.replace(PAIR, ": "))

    def _read_staff_note(self, draft: Draft, cell: str) -> None:
        if not is_no(cell):
            draft.add_note(f"{self.title}: {cell.replace(PAIR, ' ')}", secret=True)

    def _read_text(self, draft: Draft, text: str) -> None:
        if aside := STAFF_ASIDE.search(text):
            draft.add_note(f"{self.title}: {text[aside.start() :]}", secret=True)
            draft.remarks.append(f"Part of “{self.title}” looks secret, so it is a staff note.")
            text = text[: aside.start()].strip()
        if self.meaning == Field.STATUS:
            status = self.label if is_yes(text) else text
            draft.is_retired |= labels.says_ended(status)
            draft.is_npc |= labels.says_npc(status)
            if fold_name(status) in NOT_APPROVED:
                draft.remarks.append(f"The file says “{status}”, but it comes in approved.")
            elif fold_name(status) not in NEEDS_NO_NOTE:
                draft.add_note(f"{self.label}: {text}")
        elif self.meaning != Field.NOTE:
            draft.texts.setdefault(self.meaning, []).append(text)
        elif text:
            is_plain = labels.field_of(self.label) == Field.NOTE
            draft.add_note(text if is_plain else f"{self.label}: {text}")

    def _read_amounts(self, draft: Draft, cell: str) -> None:
        if is_no(cell):
            return
        amounts = {self.meaning: amount} if (amount := parse_amount(cell)) is not None else {}
        if self.meaning != Field.MONEY:
            amounts = amounts or _xp_in_order(cell, self.label) or _xp_in_words(cell, self.meaning)
        highest = MOST_MONEY if self.meaning == Field.MONEY else limits.LARGEST_OPENING_POOL
        lowest = -highest if self.meaning == Field.MONEY else 0
        is_clear = amounts and all(lowest <= each <= highest for each in amounts.values())
        if is_clear and all(draft.amounts.get(key, n) == n for key, n in amounts.items()):
            draft.amounts |= amounts
            if self.meaning == Field.MONEY and re.search(r"[.,](?!00?\b)\d\d?\D*$", cell):
                draft.add_note(f"{self.label}: {cell}")
            return
        why = f"isn't a number from {lowest:,} to {highest:,}"
        if is_clear:
            why = "differs from another column"
        elif self.meaning == Field.MONEY and not amounts:
            why = "isn't an amount"
        answer = self.reader.questions.ask(
            ("amount", self.meaning, cell),
            lambda: Question(
                f"“{shortened(tidy_line(cell))}” under “{shortened(self.label)}” {why}.",
                KEEP_AS_NOTE,
                box="Or the right number",
                parse=whole_number_up_to(highest),
            ),
            whose=draft.name,
        )
        if answer == AS_NOTE:
            draft.add_note(f"{self.label}: {cell}")
        elif answer:
            draft.amounts[self.meaning] = int(answer)


def _context_from(heading: str) -> Context:
    units = (unit for words, unit in UNITS.items() if re.search(words, heading, re.IGNORECASE))
    return Context(unit=next(units, Unit.PLAIN), has_own_values="own values" in heading.casefold())


def _context_of_a_trait(mapped: MappedColumn, mapping: Mapping, vocabulary: Vocabulary) -> Context:
    section = mapped.column.heading.rpartition(UNDER)[0]
    parent = ColumnGuesser(mapping.table, vocabulary).parent_of(mapped.column)
    context = replace(_context_from(section), parent=parent)
    for heading in section.split(UNDER):
        context = context.under(labels.field_of(heading))
    # If an attribute has no column, an unknown heading may be the group's own word for it.
    found = {each.meaning for each in mapping.columns if each.meaning.startswith(AN_ATTRIBUTE)}
    lacks_one = 0 < len(found) < len(vocabulary.attributes)
    is_unknown = mapped.guess.label == UNKNOWN_TRAIT
    return context.under(Field.ATTRIBUTES) if lacks_one and is_unknown else context


def _xp_in_order(cell: str, label: str) -> dict[str, int]:
    """Read "12/9" under "XP earned/spent"."""
    words = re.sub(r"(?i)\bxp\b|[()]", " ", label).split("/")
    fields, numbers = [labels.field_of(f"XP {word}") for word in words], cell.split("/")
    amounts = {
        str(field): amount
        for field, number in zip(fields, numbers, strict=False)
        if field in (Field.EARNED, Field.SPENT, Field.UNSPENT)
        and (amount := parse_amount(number.strip())) is not None
    }
    return amounts if len(amounts) == len(fields) == len(numbers) else {}


def _xp_in_words(cell: str, meaning: str) -> dict[str, int]:
    """Read "21 earned, 4 left". "4 / 21" is taken only where the column says what the 4 is."""
    if (found := XP_OUT_OF.fullmatch(cell)) and meaning != Field.EARNED:
        part, whole = sorted(map(int, found.groups()))
        return {meaning: part, Field.EARNED: whole}
    amounts: dict[str, int] = {}
    for piece in filter(str.strip, re.split(r"[,;/()\n]", cell)):
        numbers, words = re.findall(r"\d{1,5}", piece), re.sub(r"(?i)\bxp\b|[\d:]", "", piece)
        field = labels.field_of(f"XP {words}") if words.strip() else meaning
        if len(numbers) != 1 or field in amounts or "-" in piece or "?" in piece:
            return {}
        if field not in (Field.EARNED, Field.SPENT, Field.UNSPENT):
            return {}
        amounts[str(field)] = int(numbers[0])
    return amounts
