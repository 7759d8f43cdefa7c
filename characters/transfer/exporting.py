"""Characters as files. It is always the player's copy, whoever asks."""

import re
from collections.abc import Sequence

from django.utils.text import slugify

from characters.files import write_character
from characters.files.checked import Maker, Mark, Play
from characters.history.lines import load_authorship
from characters.loading import LoadedCharacter
from characters.models import Portrait
from characters.play import game_days
from characters.play.records import PlayRecord, records_of
from rulesapp.engine.days import Day
from rulesapp.text.names import unused_name

# This many letters of any script fit a file system's 255 bytes.
LONGEST_STEM = 50
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def export_files(many: Sequence[LoadedCharacter]) -> dict[str, str]:
    """Each character's text, by its file name. Namesakes are numbered."""
    authors = load_authorship(*(each.character.pk for each in many))
    makers = {pk: Maker(author.name, author.when) for pk, author in authors.items()}
    found: dict[str, str] = {}
    records = records_of(each.character for each in many)
    days = game_days.days_reached(many)
    pictured = [each.character.pk for each in many if each.character.portrait_version]
    portraits = dict(Portrait.objects.filter(pk__in=pictured).values_list("pk", "large"))
    for each in many:
        play = _play_data(records[each.character.pk], days.get(each.character.pk))
        portrait = bytes(portraits.get(each.character.pk, b""))
        stem = unused_name(_file_stem(each.character.name), found)
        found[stem] = write_character(each.character.story, each.sheet, makers, play, portrait)
    return {f"{stem}.json": text for stem, text in found.items()}


def _play_data(record: PlayRecord, day: Day | None) -> Play:
    marks = (Mark(m.kind, m.made_at, m.amount, m.note, m.who) for m in record.standing)
    return Play(tuple(marks), tuple(row.item for row in record.kit if not row.is_thing), day)


def _file_stem(name: str) -> str:
    stem = slugify(name, allow_unicode=True)[:LONGEST_STEM].strip("-") or "character"
    return f"{stem}-character" if WINDOWS_DEVICES.fullmatch(stem) else stem
