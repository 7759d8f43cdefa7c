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
    judge=reading.judge,
    written=writing.written,
    written_in_full=writing.written_in_full,
    comparisons=effort.comparisons_of,
    named_in_play=play.skills_of_weapons,
    numbers=report.numbers,
    sections=plain_text.sections,
    within_reach=arrival.within_reach,
    out_of_reach=arrival.out_of_reach,
)
