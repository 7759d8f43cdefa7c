"""Ji Dian's part of the character file."""

from characters.files.games import Format
from characters.jidian.files import (
    arrival,
    effort,
    plain_text,
    play,
    reading,
    report,
    shape,
    writing,
)
from rulesapp.jidian.sheet.sheet import Sheet

FORMAT = Format[Sheet](
    document=shape.Document,
    judge=reading.judge_document,
    written=writing.file_values,
    written_in_full=writing.written_in_full,
    comparisons=effort.comparisons_of,
    named_in_play=play.skills_of_weapons,
    numbers=report.sheet_values,
    sections=plain_text.text_sections,
    within_reach=arrival.within_reach,
    impossible_levels=arrival.impossible_levels,
)
