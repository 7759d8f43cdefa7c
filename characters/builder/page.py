"""What a game's builder must say about its page."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Generic, Self

from django import forms
from django.http import Http404

from characters.builder.modes import Mode
from characters.http import Remedy
from characters.loading import AnyLoadedCharacter, LoadedCharacter
from characters.sheet.figures import Figure
from characters.sheet.fragments import Fragment, changed_html
from characters.sheet.parts import sheet_parts
from rulesapp.engine.protocol import B, EntryKey, S


@dataclass(frozen=True, slots=True)
class Purse:
    """The totals that stay in view. One with an aside shows that before it, not its label after."""

    unit: str
    figures: tuple[Figure, ...]
    overdrawn: bool = False
    # Quick taps on one stepper may all count. Not so where each price or roll must be seen first.
    taps_repeat: bool = False

    @property
    def spoken(self) -> str:
        return ", ".join(f"{each.value} {each.label}" for each in self.figures)


@dataclass(frozen=True, slots=True)
class Group:
    heading: str
    rows: list[Fragment]


class Tap(forms.Form):
    """The form behind a control. It asks the engine as it is cleaned."""

    def save(self) -> LoadedCharacter:
        raise NotImplementedError

    def remedies(self) -> list[Remedy]:
        return []

    def result(self, after: AnyLoadedCharacter) -> str:
        """Words to show beside the control, where the tap's result could not be foreseen."""
        return ""


class Page(ABC, Generic[B, S]):
    MODES: ClassVar[tuple[Mode, ...]]
    # Shared pages link to "concept", "skills" and "review", so every game has those.
    TABS: ClassVar[tuple[str, ...]]

    def __init__(
        self, loaded: LoadedCharacter[B, S], mode: Mode, tab: str, query: str = ""
    ) -> None:
        if mode not in self.MODES or tab not in self.TABS:
            raise Http404
        self.loaded = loaded
        self.mode = mode
        self.tab = tab
        self.query = query
        # Catalogue entries that `groups` may leave out.
        self.skipped: frozenset[EntryKey] = frozenset()

    @property
    @abstractmethod
    def tabs(self) -> list[tuple[str, str]]:
        """Each one's name and label."""

    @property
    @abstractmethod
    def is_creation(self) -> bool: ...

    @property
    @abstractmethod
    def purse(self) -> Purse: ...

    @property
    @abstractmethod
    def groups(self) -> list[Group]:
        """The rows of this tab, or those that the query finds."""

    @abstractmethod
    def tap(self, data: Any) -> Tap: ...

    @abstractmethod
    def announcement(self, tap: Any) -> str:
        """What a screen reader says once the tap has made this page."""

    @abstractmethod
    def review(self) -> dict[str, Any]:
        """More for the template of the review tab."""

    def quote(self, data: Any) -> str:
        """The price of what a form holds so far."""
        raise Http404

    @property
    def is_open(self) -> bool:
        return self.loaded.as_staff if self.mode == Mode.ADJUST else self.loaded.is_keeper

    @property
    def next_tab(self) -> tuple[str, str] | None:
        following = {tab: after for (tab, _), after in pairwise(self.tabs)}
        return following.get(self.tab) if self.is_creation else None

    @property
    def purse_part(self) -> Fragment:
        template = "characters/builder/_purse.html"
        return Fragment("purse", template, self.purse, character_id=self.loaded.character.pk)

    @property
    def cap_warning(self) -> Fragment:
        xp = self.loaded.sheet.xp
        at_risk = xp.at_risk if self.loaded.build.finished else 0
        return Fragment("cap-warning", "characters/_cap_warning.html", xp if at_risk else None)

    @cached_property
    def sheet_parts(self) -> dict[str, Fragment]:
        return sheet_parts(self.loaded)

    def unaffected_entries(self, shown: Self) -> frozenset[EntryKey]:
        """Entries whose rows are sure to be as they were before the tap. Only saves time."""
        return frozenset()

    def changes_from(self, shown: Self) -> str:
        self.skipped = shown.skipped = self.unaffected_entries(shown)
        return changed_html(shown.fragments(), self.fragments())

    def fragments(self) -> Iterator[Fragment]:
        yield from (self.purse_part, self.cap_warning, *self.sheet_parts.values())
        yield from (row for group in self.groups for row in group.rows)
