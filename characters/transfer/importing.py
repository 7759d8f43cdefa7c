"""A file's character, first shown and then stored. It arrives outside any campaign."""

from collections import defaultdict
from dataclasses import asdict, replace
from datetime import datetime, time
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.timezone import make_aware

from characters import game_days
from characters.files import CharacterFile, read
from characters.files.arrival import for_import
from characters.files.checked import Play
from characters.files.shape import Making
from characters.loading import Loaded, load
from characters.models import Character, EntryRow, Phase, State
from characters.models.play import MarkRow
from characters.play import records
from characters.saving import create
from rulesapp.models import Ruleset
from rulesapp.names import tidy
from rulesapp.rulebooks import rulebook_for


def check(data: bytes) -> CharacterFile:
    checked = read(data, lambda game: rulebook_for(Ruleset.standard_one(game)).catalogue)
    story = checked.story
    in_one_line = replace(story, name=tidy(story.name), concept=tidy(story.concept))
    return replace(checked, story=in_one_line)


def preview(checked: CharacterFile, user: User) -> Loaded:
    """The character as `store` would make it, with nothing written."""
    build = for_import(checked)
    state = State.APPROVED if build.finished else State.DRAFT
    character = Character(ruleset=_ruleset(checked), state=state, **asdict(checked.story))
    return Loaded(character, user, as_staff=False, build=build)


@transaction.atomic
def store(checked: CharacterFile, *, owner: User, pk: UUID) -> Character:
    # Two sendings take turns, or each would make a ruleset.
    User.objects.select_for_update(no_key=True).filter(pk=owner.pk).first()
    if character := owner.characters.filter(pk=pk).first():
        return character
    ruleset = _ruleset(checked)
    if not ruleset.standard:
        ruleset.save()
    build = for_import(checked)
    made = create(by=owner, owner=owner, ruleset=ruleset, story=checked.story, build=build, pk=pk)
    _store_makers(made, [checked.made.get(e.id) if e.id else None for e in build.history])
    _store_play(made, checked.play)
    return game_days.resume(load(made.pk, owner), checked.play.day).character


def _store_makers(character: Character, makers: list[Making | None]) -> None:
    """One for each entry of the history, in its order."""
    rows = character.entries.filter(phase=Phase.PLAY).values_list("pk", flat=True)
    by_maker = defaultdict(list)
    for pk, maker in zip(rows, makers, strict=True):
        by_maker[maker or Making()].append(pk)
    for (by, on), ids in by_maker.items():
        # At noon, so that it stays the same day in a nearby time zone.
        when = {"made_at": make_aware(datetime.combine(on, time(12)))} if on else {}
        EntryRow.objects.filter(pk__in=ids).update(made_by=by, **when)


def _store_play(character: Character, play: Play) -> None:
    rows = [
        MarkRow(character=character, kind=m.kind, amount=m.amount, note=m.note, made_at=m.at)
        for m in play.marks
    ]
    records.append([(records.record_of(character), rows)])
    records.add_kit(character, {uuid4(): item for item in play.kit})


def _ruleset(checked: CharacterFile) -> Ruleset:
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
