"""A file's characters, first shown and then stored. They arrive outside any campaign."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from django.contrib.auth.models import User
from django.utils.timezone import make_aware

from characters.files import CharacterFile, Unreadable, read_character
from characters.files.checked import Maker
from characters.files.writing import share_of_limits
from characters.holding import ROWS_IN_A_TURN, Holding, in_turns
from characters.jobs.progress import with_progress
from characters.kit.changes import add_to_kit, gear_rows
from characters.loading import Access, LoadedCharacter, with_entries
from characters.models import Character, EntryRow, Phase, State
from characters.models.play import KitRow
from characters.play import game_days, records
from characters.portraits.storing import save_portrait
from characters.saving import rows_of_new_character
from characters.transfer import archives
from characters.transfer.arrival import as_imported
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.json_errors import quoted_text
from rulesapp.text.names import tidy_line


@dataclass(frozen=True, slots=True)
class Arrival:
    checked: CharacterFile
    # The character as `hold_all` will make it. Nothing of it has been written.
    loaded: LoadedCharacter
    # Each says how that character differs from the file.
    left_out: list[str]
    # At 1, it is as much as one file may hold, or may take to read.
    share_of_limits: float

    @property
    def portrait_address(self) -> str:
        """The preview holds the picture itself, since nothing is stored yet."""
        portrait = self.checked.portrait
        return f"data:image/jpeg;base64,{b64encode(portrait.small).decode()}" if portrait else ""

    @property
    def price_differences(self) -> list[str]:
        loaded = self.loaded
        return loaded.engine.recheck.price_differences(loaded.build, loaded.book)


def read_upload(data: bytes, user: User) -> list[Arrival]:
    """The slow part of an import, which writes nothing. It reads all of a zip, or refuses it."""
    if not archives.is_zip(data):
        return [_read_arrival(data, user)]
    arrivals, share = [], 0.0
    for name, content in with_progress(archives.character_files(data), "Reading the files"):
        try:
            arrivals.append(_read_arrival(content, user))
        except Unreadable as error:
            message = f"{quoted_text(name)} in this zip isn't a character that can be read."
            raise Unreadable(f"{message} {error}") from None
        # Together they may take no longer to read than one file.
        if (share := share + arrivals[-1].share_of_limits) > 1:
            raise Unreadable(archives.TOO_MUCH)
    return arrivals


def _read_arrival(data: bytes, user: User) -> Arrival:
    checked = read_character(data, lambda game: rulebook_for(Ruleset.standard_one(game)).catalogue)
    story = checked.story
    story = replace(story, name=tidy_line(story.name), concept=tidy_line(story.concept))
    build, left_out = as_imported(checked)
    state = State.APPROVED if build.finished else State.DRAFT
    character = Character(ruleset=_ruleset_for(checked), state=state, **story.columns)
    loaded = LoadedCharacter(character, user, as_staff=False, build=build)
    # Its next export says who made each step and when, which a typed file may not.
    makers = {
        pk: Maker(name or user.username, date.max) for pk, (name, _) in checked.makers.items()
    }
    portrait = checked.portrait.large if checked.portrait else b""
    if (share := share_of_limits(story, loaded.sheet, makers, checked.play, portrait)) > 1:
        raise Unreadable("This is more than a character can hold: its export would be too big.")
    return Arrival(checked, loaded, left_out, max(share, checked.share_of_work))


def hold_all(holding: Holding, arrivals: Sequence[Arrival], *, by: User) -> None:
    """Store them where nobody sees them yet. `holding.release_new` gives them to their owner."""
    entries = [row for arrival in arrivals for row in _entry_rows(arrival, by)]
    holding.add_new([arrival.loaded.character for arrival in arrivals], entries)
    for arrival in with_progress(arrivals, "Storing the characters"):
        _store_the_rest(arrival, by)


def _entry_rows(arrival: Arrival, by: User) -> list[EntryRow]:
    rows, makers = rows_of_new_character(arrival.loaded, by=by), arrival.checked.makers
    history = (row for row in rows if row.phase == Phase.PLAY)
    for row, entry in zip(history, arrival.loaded.build.history, strict=True):
        row.made_by, day = makers.get(entry.id, Maker()) if entry.id else Maker()
        if day:
            # Noon stays the same day in a nearby time zone.
            row.made_at = make_aware(datetime.combine(day, time(12)))
    return rows


def _store_the_rest(arrival: Arrival, by: User) -> None:
    checked, character = arrival.checked, arrival.loaded.character
    if checked.portrait or checked.play.day:
        [stored] = with_entries([Access(character, by, as_staff=False)])
        if checked.portrait:
            stored = save_portrait(stored, checked.portrait)
        game_days.carry_from_file(stored, checked.play.day)
    marks = [
        records.new_mark(character, m.kind, amount=m.amount, note=m.note, who=m.who, made_at=m.at)
        for m in checked.play.marks
    ]
    for some in in_turns(marks, ROWS_IN_A_TURN):
        records.add_marks(some)
    KitRow.objects.bulk_create(gear_rows(character, checked.story.gear))
    if checked.play.kit:
        add_to_kit(character, checked.play.kit)


def _ruleset_for(checked: CharacterFile) -> Ruleset:
    """The standard one, or an unsaved one of the character's own."""
    book = checked.sheet.book
    standard = Ruleset.standard_one(book.game)
    house_rules = book.rules.model_dump(mode="json", exclude_defaults=True)
    if homebrew := book.catalogue.homebrew:
        return Ruleset(game=book.game, house_rules=house_rules, homebrew=homebrew)
    if not house_rules:
        return standard
    # It has the standard catalogue, so under that version it shares a cached rulebook.
    return Ruleset(game=book.game, house_rules=house_rules, version=standard.version)
