"""A character stops growing before it outgrows its own file, so every export can be imported."""

from datetime import date
from weakref import WeakKeyDictionary

from characters.files.checked import Maker, Mark, Play
from characters.files.writing import share_of_limits
from characters.loading import LoadedCharacter
from rulesapp.engine.problems import Refused

# The rest is for what grows unmeasured: story, portrait, homebrew, and lines between measurings.
FULL = 0.8
# Measuring writes the whole file, so it is done only now and then, and never for a short one.
MEASURED_EVERY = 20
FIRST_MEASURED = 400

_measured: WeakKeyDictionary[LoadedCharacter, float] = WeakKeyDictionary()


def check_room(loaded: LoadedCharacter, *, had: int, will_have: int) -> None:
    """Call it before adding entries or marks, with how many there are before and after."""
    if _is_due(had, will_have) and (_measured.get(loaded) or _share_used(loaded)) > FULL:
        raise Refused(
            "full",
            f"{loaded.character.name} has as much history as a character's file can hold. "
            "Carry on with a new character or a rebuild. This one stays as it is.",
        )


def measure_before_locking(loaded: LoadedCharacter) -> None:
    """Do now what `check_room` would do under the lock, when one entry is added."""
    had = len(loaded.build.creation) + len(loaded.build.history)
    if _is_due(had, had + 1):
        _measured[loaded] = _share_used(loaded)


def _is_due(had: int, will_have: int) -> bool:
    return had >= FIRST_MEASURED and will_have // MEASURED_EVERY > had // MEASURED_EVERY


def _share_used(loaded: LoadedCharacter) -> float:
    character = loaded.character
    rows = character.entries.values_list("pk", "made_by", "author__username")
    # Every date is as long as any other.
    makers = {pk: Maker(named or author or "", date.max) for pk, named, author in rows}
    marks = character.marks.values_list("kind", "made_at", "amount", "note", "who")
    play = Play(tuple(Mark(*row) for row in marks))
    return share_of_limits(character.story, loaded.sheet, makers, play)
