"""The percentile game's part of the character file."""

from characters.files.games import Format
from characters.percentile.files import house_rules, reading, report, shape, writing
from rulesapp.percentile.sheet.sheet import Sheet

FORMAT = Format[Sheet](
    document=shape.Document,
    judge_document=reading.judge_document,
    file_values=writing.file_values,
    longest_file_values=writing.file_values,
    house_rules=house_rules.house_rule_values,
    sheet_values=report.sheet_values,
    text_sections=report.text_sections,
)
