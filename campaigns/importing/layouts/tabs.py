"""Choosing how to read each tab, and joining what they hold into one table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from campaigns.importing import limits
from campaigns.importing.layouts.attributes import with_attributes_named
from campaigns.importing.layouts.records import STATUS, Heading, Layout, Record, check_cast_size
from campaigns.importing.layouts.rows import read_rows
from campaigns.importing.layouts.sheets import read_sheets
from campaigns.importing.text import labels
from campaigns.importing.text.labels import Field
from campaigns.importing.text.vocabulary import Vocabulary
from campaigns.tables.tabs import Tab, Unreadable, titles_in_words
from rulesapp.text.names import fold_name

ROWS, COLUMNS, SHEET, UNREAD = "rows", "columns", "sheet", "unread"
SHAPES = {
    ROWS: "Characters in rows",
    COLUMNS: "Characters in columns",
    SHEET: "A character's sheet",
    UNREAD: "Not read",
}
FEWEST_ATTRIBUTES = 3
SPARE_COPY = re.compile(
    r"^copy of |\b(?:old|backup|bak|copy|outdated|obsolete|do not use)\W*$", re.IGNORECASE
)
WORTH_JOINING = (*labels.LISTS, *labels.AMOUNTS, *labels.PROSE)


@dataclass
class TabReading:
    key: str
    tab: Tab
    shape: str
    layout: Layout | None = None

    @property
    def records(self) -> list[Record]:
        return self.layout.records if self.layout and self.shape != UNREAD else []


@dataclass
class TabReader:
    key: str
    tab: Tab
    vocabulary: Vocabulary
    # Each takes a pass through every cell, and the tab may be read twice.
    _layouts: dict[str, Layout | None] = field(default_factory=lambda: {UNREAD: None})

    def read(self, answers: Mapping[str, str], *, is_alone: bool) -> TabReading:
        key, tab, vocabulary = self.key, self.tab, self.vocabulary
        if (chosen := answers.get(key, "")) in SHAPES:
            return TabReading(key, tab, chosen, self._layout_as(chosen))
        fallback = TabReading(key, tab, UNREAD)
        is_spare = labels.is_no_character(tab.title) or SPARE_COPY.search(tab.title)
        if not is_alone and (is_spare or labels.field_of(tab.title) == Field.NOT_HELD):
            return fallback
        for shape in (ROWS, COLUMNS, SHEET):
            if (layout := self._layout_as(shape)) is None:
                continue
            if _has_attributes(layout.records) and (
                shape != COLUMNS or _is_a_cast(layout, tab, vocabulary)
            ):
                is_left_out = tab.hidden and not is_alone
                return TabReading(key, tab, UNREAD if is_left_out else shape, layout)
            is_of_use = is_alone or (shape == ROWS and _adds_to_characters(layout, vocabulary))
            # Turned, a title above bare headings would be a character with no cells but zeros.
            has_cells = any(set(c) - {"0"} for each in layout.records for c in each.cells.values())
            if is_of_use and has_cells and not fallback.layout:
                fallback = TabReading(key, tab, shape, layout)
        return fallback

    def _layout_as(self, shape: str) -> Layout | None:
        if shape not in self._layouts:
            self._layouts[shape] = (
                read_sheets(self.tab, self.vocabulary)
                if shape == SHEET
                else read_rows(self.tab, self.vocabulary, turned=shape == COLUMNS)
            )
        return self._layouts[shape]


@dataclass
class JoinedTabs:
    readings: list[TabReading]
    records: list[Record] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def as_one_tab(self) -> Tab:
        """The first column has the names."""
        headings = list(dict.fromkeys(h for record in self.records for h in record.cells))
        if len(headings) > limits.DIFFERENT_LABELS:
            raise Unreadable(
                f"The characters have over {limits.DIFFERENT_LABELS} different labels."
            )
        names = (each.layout.name_heading for each in self.readings if each.records and each.layout)
        rows = [
            [record.name, *(_cell_under(heading, record) for heading in headings)]
            for record in self.records
        ]
        return Tab("", [[next(names, "Name"), *(heading.text for heading in headings)], *rows])


def join_tabs(tabs: list[Tab], vocabulary: Vocabulary, answers: Mapping[str, str]) -> JoinedTabs:
    readers = [
        TabReader(f"shape-{n}", with_attributes_named(tab, vocabulary), vocabulary)
        for n, tab in enumerate(tabs)
    ]
    readings, characters = [], 0
    for reader in readers:
        readings.append(reading := reader.read(answers, is_alone=len(tabs) == 1))
        check_cast_size(characters := characters + sum(bool(r.attributes) for r in reading.records))
    if not any(each.records for each in readings):
        # A hidden tab or an old copy is read after all, if there is no other.
        readings = [reader.read(answers, is_alone=True) for reader in readers]
    joined = JoinedTabs(readings)
    by_name: dict[str, list[Record]] = {}
    # The tabs that only add to characters come after those that have their attributes.
    for reading in sorted(readings, key=lambda each: not _has_attributes(each.records)):
        title = f" of “{reading.tab.title}”" if len(tabs) > 1 and reading.shape != SHEET else ""
        for record in _marked_by_title(reading):
            record.place += title
            namesakes = by_name.setdefault(fold_name(record.name), [])
            if len(namesakes) == 1 and not record.attributes and title:
                namesakes[0].take_cells_of(record)
            else:
                namesakes.append(record)
                joined.records.append(record)
        if reading.layout and reading.records:
            where = f"In “{reading.tab.title}”: " if title else ""
            joined.remarks += [f"{where}{each} It is not read." for each in reading.layout.remarks]
    check_cast_size(len(joined.records))
    if unread := [each.tab for each in readings if not each.records and len(tabs) > 1]:
        these = "This tab is" if len(unread) == 1 else "These tabs are"
        joined.remarks.insert(0, f"{these} not read: {titles_in_words(unread)}.")
    return joined


def _has_attributes(records: list[Record]) -> bool:
    return any(len(record.attributes) >= FEWEST_ATTRIBUTES for record in records)


def _is_a_cast(layout: Layout, tab: Tab, vocabulary: Vocabulary) -> bool:
    """A single sheet can look like columns, but then few of those have names and attributes."""
    whole = [record for record in layout.records if len(record.attributes) >= FEWEST_ATTRIBUTES]
    if len(layout.records) > 1:
        named = [record for record in whole if record.name]
        return len(named) > 1 and len(whole) * 4 >= len(layout.records) * 3
    # One character alone is in a column if its name heads that, with no label of its own.
    corner, *names = next(row for row in tab.rows if len(row) > 1)
    is_unlabelled = not corner or labels.field_of(corner) in labels.LISTS
    return is_unlabelled and names == [whole[0].name] and not vocabulary.is_label(names[0])


def _adds_to_characters(layout: Layout, vocabulary: Vocabulary) -> bool:
    """A tab of skills or of secrets does. A log of games, with names over and over, does not."""
    names = [fold_name(record.name) for record in layout.records]
    headings = {heading.text for record in layout.records for heading in record.cells}
    has_traits = any(
        labels.field_of(text) in labels.LISTS or vocabulary.trait_named(text) for text in headings
    )
    has_more = any(labels.field_of(text) in WORTH_JOINING for text in headings - {"XP"})
    is_of_characters = labels.field_of(layout.name_heading) == Field.NAME
    is_of_rules = sum(map(bool, map(vocabulary.trait_named, names))) * 2 > len(names)
    is_a_log = len(set(names)) < len(names)
    return is_of_characters and not is_of_rules and (has_traits or (has_more and not is_a_log))


def _marked_by_title(reading: TabReading) -> list[Record]:
    """A tab's title may say that its characters are retired, or that it is only for staff."""
    title, records = reading.tab.title, reading.records
    if reading.shape != SHEET and not _has_attributes(records):
        is_secret = labels.is_for_staff(title) or reading.tab.hidden
        return [record.as_staff_only() for record in records] if is_secret else records
    aside = title if reading.shape != SHEET else "".join(re.findall(r"[(\[](.*)[)\]]", title))
    if labels.says_ended(aside) or labels.says_npc(aside):
        for record in records:
            record.add(STATUS, aside)
    return records


def _cell_under(heading: Heading, record: Record) -> str:
    return "\n".join(dict.fromkeys(filter(None, record.cells.get(heading, ()))))
