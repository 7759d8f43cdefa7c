"""Finishing a character, recording XP and reversing an entry, each of which can lose points."""

from collections.abc import Iterator
from typing import Any

from characters.confirming import ConfirmingForm, Consequence, xp_lost_to_the_cap
from characters.forms import AwardForm, ReasonForm
from characters.lifecycle import changes
from characters.loading import LoadedCharacter
from characters.saving import save_character
from rulesapp.engine.builds import Build, Entry, Source


class BuildChangeForm(ConfirmingForm):
    """Changes one character's build, once its sender has agreed to what the XP cap would take."""

    def __init__(self, data: Any, *, loaded: LoadedCharacter) -> None:
        super().__init__(data)
        self.loaded = loaded

    def new_build(self) -> Build:
        raise NotImplementedError

    def consequences(self) -> Iterator[Consequence]:
        loaded = self.loaded
        after = loaded.engine.evaluate(loaded.book, self.new_build())
        return xp_lost_to_the_cap(loaded.sheet, after)


class FinishForm(BuildChangeForm):
    def new_build(self) -> Build:
        return changes.build_once_finished(self.loaded)

    def consequences(self) -> Iterator[Consequence]:
        if not self.loaded.build.finished and self.loaded.sheet.lost_at_creation:
            yield unspent_points_lost(self.loaded)
        yield from super().consequences()

    def save(self) -> LoadedCharacter:
        return changes.finish_creation(self.loaded)


def unspent_points_lost(loaded: LoadedCharacter) -> Consequence:
    engine, lost = loaded.engine, loaded.sheet.lost_at_creation
    unspent = f"{lost} {engine.creation_unit}"
    message = f"{unspent} are unspent and would be lost. They never become {engine.xp_name}."
    return Consequence("cp-left", lost, message, f"Go on, and lose {unspent}")


class RecordXpForm(BuildChangeForm, AwardForm):
    def new_build(self) -> Build:
        loaded, data = self.loaded, self.cleaned_data
        return loaded.engine.awards.give(
            loaded.sheet, data["amount"], reason=data["reason"], dated=data["dated"]
        )

    def save(self) -> LoadedCharacter:
        return save_character(self.loaded, build=self.new_build())


class ReverseEntryForm(BuildChangeForm, ReasonForm):
    def __init__(self, data: Any, *, loaded: LoadedCharacter, entry: Entry) -> None:
        super().__init__(data, loaded=loaded)
        self.entry = entry

    def new_build(self) -> Build:
        engine, reason = self.loaded.engine, self.cleaned_data["reason"]
        freeing = engine.reversals.reverse_and_free_roll if "free_roll" in self.data else None
        reverse = freeing or engine.reversals.reverse
        build: Build = reverse(self.loaded.sheet, self.entry, reason=reason, source=Source.GRANTED)
        return build

    def save(self) -> LoadedCharacter:
        return save_character(
            self.loaded, build=self.new_build(), has_news=self.loaded.book.reviewed
        )
