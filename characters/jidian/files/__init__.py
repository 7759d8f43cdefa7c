"""Ji Dian's part of the character file."""

from characters.files.games import Format
from characters.jidian.files import effort, play, reading, report, shape, writing
from rulesapp.jidian.replay.recorded import with_possible_levels
from rulesapp.jidian.sheet.sheet import Sheet

FORMAT = Format[Sheet](
    document=shape.Document,
    judge_document=reading.judge_document,
    file_values=writing.file_values,
    longest_file_values=writing.longest_file_values,
    count_comparisons=effort.comparisons_of,
    entries_named_in_play=play.skills_of_weapons,
    sheet_values=report.sheet_values,
    text_sections=report.text_sections,
    with_possible_levels=with_possible_levels,
)
