"""The percentile game's part of the character file."""

from characters.files.games import Format
from characters.percentile.files import house_rules, reading, report, shape, writing
from rulesapp.percentile.sheet.sheet import Sheet

FORMAT = Format[Sheet](
    document=shape.Document,
    judge=reading.judge_document,
    written=writing.file_values,
    written_in_full=writing.file_values,
    house_rules=house_rules.as_written,
    numbers=report.sheet_values,
    sections=report.text_sections,
)
