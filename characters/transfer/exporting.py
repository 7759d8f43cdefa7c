"""Characters as files. It is always the player's copy, whoever asks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.text import slugify

from characters.files import write_character
from characters.files.checked import Maker, Mark, Play
from characters.history.lines import load_authorship
from characters.jobs.progress import in_portions
from characters.loading import Access, LoadedCharacter, with_entries
from characters.models import Character, Portrait
from characters.play import game_days
from characters.play.records import PlayRecord, records_of
from rulesapp.engine.days import Day
from rulesapp.text.names import unused_name

# This many letters of any script fit a file system's 255 bytes.
LONGEST_STEM = 50
# A file in the short form is replayed to be sure of it. Past this, files give every price instead.
MOST_STEPS_READ_BACK = 2_000
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def export_files(many: Sequence[LoadedCharacter]) -> dict[str, str]:
    """Each character's text, by its file name. Namesakes are numbered."""
    return dict(_named_files([many]))


def export_in_portions(characters: QuerySet[Character], user: User) -> Iterator[tuple[str, str]]:
    """Yield each file's name and text, with only a few characters in memory at a time."""
    everyone = list(characters.select_related("ruleset").prefetch_related("kit"))
    portions = in_portions(everyone, "Writing the characters")
    return _named_files(
        with_entries([Access(each, user, as_staff=False) for each in some]) for some in portions
    )


def _named_files(portions: Iterable[Sequence[LoadedCharacter]]) -> Iterator[tuple[str, str]]:
    stems: set[str] = set()
    namesakes: Counter[str] = Counter()
    steps = 0
    for many in portions:
        authors = load_authorship(*(each.character.pk for each in many))
        makers = {pk: Maker(author.name, author.when) for pk, author in authors.items()}
        records = records_of(each.character for each in many)
        days = game_days.days_reached(many)
        pictured = [each.character.pk for each in many if each.character.portrait_version]
        portraits = dict(Portrait.objects.filter(pk__in=pictured).values_list("pk", "large"))
        for each in many:
            character, plain = each.character, _file_stem(each.character.name)
            namesakes[plain] = number = namesakes[plain] + 1
            stem = unused_name(f"{plain}-{number}" if number > 1 else plain, stems)
            stems.add(stem)
            steps += len(each.build.creation) + len(each.build.history)
            text = write_character(
                character.story,
                each.sheet,
                makers,
                _play_data(records[character.pk], days.get(character.pk)),
                bytes(portraits.get(character.pk, b"")),
                every_price=steps > MOST_STEPS_READ_BACK,
            )
            yield f"{stem}.json", text


def _play_data(record: PlayRecord, day: Day | None) -> Play:
    marks = (Mark(m.kind, m.made_at, m.amount, m.note, m.who) for m in record.standing)
    return Play(tuple(marks), tuple(row.item for row in record.kit if not row.is_thing), day)


def _file_stem(name: str) -> str:
    stem = slugify(name, allow_unicode=True)[:LONGEST_STEM].strip("-") or "character"
    return f"{stem}-character" if WINDOWS_DEVICES.fullmatch(stem) else stem
