"""A file's characters, first shown and then stored. They arrive outside any campaign."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.timezone import make_aware

from characters.files import CharacterFile, Unreadable, read_character
from characters.files.checked import Maker, Play
from characters.files.writing import share_of_limits
from characters.kit.changes import add_to_kit
from characters.loading import LoadedCharacter, load_character
from characters.models import Character, EntryRow, Phase, State
from characters.play import game_days, records
from characters.portraits.storing import save_portrait
from characters.saving import create_character
from characters.transfer import archives
from characters.transfer.arrival import as_imported
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.json_errors import quoted_text
from rulesapp.text.names import tidy_line


@dataclass(frozen=True, slots=True)
class Arrival:
    checked: CharacterFile
    # The character as `store_all` will make it. Nothing of it has been written.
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
    arrivals = []
    for name, content in archives.character_files(data):
        try:
            arrivals.append(_read_arrival(content, user))
        except Unreadable as error:
            message = f"{quoted_text(name)} in this zip isn't a character that can be read."
            raise Unreadable(f"{message} {error}") from None
        # They are saved in one transaction, so together they may be no more than one file.
        if sum(each.share_of_limits for each in arrivals) > 1:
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


@transaction.atomic
def store_all(arrivals: Sequence[Arrival], *, owner: User) -> list[Character]:
    return [_store_one(arrival, owner) for arrival in arrivals]


def _store_one(arrival: Arrival, owner: User) -> Character:
    checked, build, unsaved = arrival.checked, arrival.loaded.build, arrival.loaded.character
    ruleset = unsaved.ruleset
    if not ruleset.standard:
        ruleset.save()
    story = replace(unsaved.story, gear=checked.story.gear)
    new = create_character(by=owner, owner=owner, ruleset=ruleset, story=story, build=build)
    _store_makers(new, [checked.makers.get(e.id) if e.id else None for e in build.history])
    _store_play(new, checked.play)
    if checked.portrait:
        new = save_portrait(load_character(new.pk, owner), checked.portrait).character
    day = checked.play.day
    return game_days.carry_from_file(load_character(new.pk, owner), day).character if day else new


def _store_makers(character: Character, makers: list[Maker | None]) -> None:
    """There is a maker for each entry of the history, in its order."""
    rows = character.entries.filter(phase=Phase.PLAY).values_list("pk", flat=True)
    by_maker = defaultdict(list)
    for pk, maker in zip(rows, makers, strict=True):
        by_maker[maker or Maker()].append(pk)
    for (name, day), ids in by_maker.items():
        # Noon stays the same day in a nearby time zone.
        when = {"made_at": make_aware(datetime.combine(day, time(12)))} if day else {}
        EntryRow.objects.filter(pk__in=ids).update(made_by=name, **when)


def _store_play(character: Character, play: Play) -> None:
    rows = [
        records.new_mark(character, m.kind, amount=m.amount, note=m.note, who=m.who, made_at=m.at)
        for m in play.marks
    ]
    records.add_marks(rows)
    add_to_kit(character, play.kit)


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
