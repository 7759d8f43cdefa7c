"""What an approved rebuild takes over from the old sheet, and what stays behind on that."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4, uuid5

from campaigns.games import campaign_games
from campaigns.models import Dossier
from characters import limits
from characters.builder.story_form import STORY_LABELS
from characters.kit.changes import fits_a_kit, taken_off
from characters.loading import LoadedCharacter
from characters.models import Character
from characters.models.play import KitRow
from characters.play import records
from characters.purse.ledger import balance_of, opening_marks, payment_mark
from characters.story import STORY_COLUMNS
from rulesapp.engine import waivers
from rulesapp.engine.builds import Entry

LONG_TEXTS = ("background", "notes")


def copy_of_secret(secret: Entry, rebuild: UUID) -> Entry:
    """Its id follows from the original's, so that the two can be matched later."""
    return replace(secret, id=_id_of_copy(secret.id, rebuild))


@dataclass(frozen=True, eq=False)
class CarryOver:
    """This saves nothing. If the sheets were loaded without secrets, it mentions none."""

    old: LoadedCharacter
    new: LoadedCharacter

    @property
    def exceptions(self) -> list[Entry]:
        """Return those in force on the old sheet that the rebuild has never had."""
        had = {e.detail for e in self.new.build.history if e.kind == waivers.WAIVER}
        return [
            replace(e, id=None)
            for e in waivers.waivers_in_force(self.old.build)
            if e.detail not in had
        ]

    @property
    def grants(self) -> list[Entry]:
        return self._grants_carried_and_left[0]

    @cached_property
    def secrets(self) -> list[Entry]:
        engine = self.new.engine
        sheet = engine.evaluate(self.new.book, self.new.build.then(*self.grants))
        hidden = self._secrets_of_both
        return engine.secrets.within_allowance(sheet, hidden) if engine.secrets else [*hidden]

    @property
    def story(self) -> dict[str, str]:
        return {part: text for part, text in self._merged_story.items() if text is not None}

    @property
    def takes_old_portrait(self) -> bool:
        """It does unless the rebuild's own has been changed since it was copied."""
        return bool(
            self.new.character.portrait_version == self._as_first_copied.get("portrait", "")
        )

    @cached_property
    def kit(self) -> list[KitRow]:
        fitting, items = [], [row.item for row in self.new.character.kit_rows]
        for row in self._kit_lacking:
            if fits_a_kit([*items, row.item]):
                fitting.append(row)
                items.append(row.item)
        return fitting

    @property
    def carried_in_words(self) -> list[str]:
        """List what staff might not expect to find on the new sheet."""
        described = [self._describe_with_reason(e) for e in (*self.exceptions, *self.grants)]
        new = self.new.character
        edited = (part for part, text in self.story.items() if text != getattr(new, part))
        return described + [f"{STORY_LABELS[part]}, as edited on the old sheet" for part in edited]

    @property
    def left_behind_in_words(self) -> list[str]:
        build, book, wording = self.old.build, self.old.book, self.old.engine.wording
        kept = {wording.entry_title(book, entry) for entry in (*self.secrets, *self.grants)}
        secrets = (wording.entry_title(book, e) for e in self._secrets_of_both if e.counts)
        unmerged = (part for part, text in self._merged_story.items() if text is None)
        return [
            *(self._describe_with_reason(entry) for entry in self._grants_carried_and_left[1]),
            *(f"A secret that there is no room for: {it}" for it in secrets if it not in kept),
            *(f"A request that waits: {wording.describe_request(book, e)}" for e in build.requests),
            *(f"A wish: {wording.describe_request(book, wish)}" for wish in build.wishes),
            *(f"{STORY_LABELS[part]}, which was edited on both sheets" for part in unmerged),
            *(f"{row}, as the kit is full" for row in self._kit_lacking if row not in self.kit),
        ]

    def _describe_with_reason(self, entry: Entry) -> str:
        words = self.old.engine.wording.describe_entry(self.old.book, entry)
        return f"{words} ({entry.reason})" if entry.reason else words

    @cached_property
    def _as_first_copied(self) -> dict[str, Any]:
        character = self.new.character
        copied = Dossier.get_or_unsaved(character.ruleset.campaign, character).copied
        return copied or {"story": {}, "secrets": []}

    @cached_property
    def _grants_carried_and_left(self) -> tuple[list[Entry], list[Entry]]:
        new = self.new
        excused = new.engine.evaluate(new.book, new.build.then(*self.exceptions))
        return new.engine.carry_grants(self.old.sheet, excused)

    @cached_property
    def _secrets_of_both(self) -> list[Entry]:
        """A secret that was copied to the rebuild stays only while both sheets still have it."""
        pk, copied = self.new.character.pk, set(map(UUID, self._as_first_copied["secrets"]))
        on_old = {entry.id: entry for entry in self.old.hidden if entry.counts}
        gone = {_id_of_copy(original, pk) for original in copied - on_old.keys()}
        added = [copy_of_secret(e, pk) for original, e in on_old.items() if original not in copied]
        return [entry for entry in self.new.hidden if entry.id not in gone] + added

    @cached_property
    def _merged_story(self) -> dict[str, str | None]:
        return {part: self._merged_text(part) for part in STORY_COLUMNS}

    def _merged_text(self, part: str) -> str | None:
        """Return the text with both sheets' edits, or None if they cannot be put together."""
        old: str = getattr(self.old.character, part)
        new: str = getattr(self.new.character, part)
        start = self._as_first_copied["story"].get(part)
        if old in (start, new):
            return new
        if new == start:
            return old
        if part not in LONG_TEXTS or start is None or not old.startswith(start):
            return None
        both = f"{new}\n\n{old.removeprefix(start).strip()}".strip()
        return both if len(both) <= limits.LONG_TEXT else None

    @cached_property
    def _kit_lacking(self) -> list[KitRow]:
        """Each item that the rebuild lists already stands for just one of the old sheet's."""
        lacking, held = [], [taken_off(row.item) for row in self.new.character.kit_rows]
        for row in self.old.character.kit_rows:
            if taken_off(row.item) in held:
                held.remove(taken_off(row.item))
            else:
                lacking.append(row)
        return lacking


def carry_purse_and_wounds(old: LoadedCharacter, new: Character) -> None:
    """The old sheet keeps its ledger, which ends with an empty purse."""
    records.add_marks(opening_marks(old))
    _copy_marks(old.character, new)
    closing, left = [], balance_of(old)
    while part := max(-limits.MOST_MONEY, min(left, limits.MOST_MONEY)):
        closing.append(payment_mark(old.character, -part, who="its rebuild", by_staff=True))
        left -= part
    records.add_marks(closing)
    Character.objects.filter(pk=new.pk).update(income_settled_at=old.character.income_settled_at)


def _copy_marks(before: Character, after: Character) -> None:
    """Wounds and the purse go on from where they were, with any marks of the rebuild's on top."""
    earlier, later = records.record_of(before), records.record_of(after)
    copies, own = list(earlier.marks), list(later.marks)
    if copies and own:
        once = campaign_games()[after.ruleset.game].marked_once
        made = {(mark.kind, mark.note) for mark in earlier.standing if mark.kind in once}
        repeats = {mark.pk for mark in later.standing if (mark.kind, mark.note) in made}
        own = [mark for mark in own if mark.pk not in repeats]
    fresh = {mark.pk: uuid4() for mark in copies}
    for mark in copies:
        mark.pk, mark.character = fresh[mark.pk], after
        mark.undoes_id = mark.undoes_id and fresh[mark.undoes_id]
    after.marks.all().delete()
    records.add_marks(copies + own)


def _id_of_copy(original: UUID | None, rebuild: UUID) -> UUID:
    return uuid5(rebuild, str(original))
