"""Everyone on one page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.games import campaign_games
from campaigns.models import Member
from characters.loading import AnyLoaded, Loaded, load_as_staff
from characters.models import State
from rulesapp.text.names import fold
from rulesapp.text.phrasing import counted


@dataclass(frozen=True, slots=True)
class Answer:
    words: str
    secret: bool


# What a character has of the things asked about.
Question = Callable[[AnyLoaded], tuple[Answer, ...]]


@dataclass(frozen=True, kw_only=True)
class Roster:
    """What a game adds to the roster. `ask` and `suggestions` are given its catalogue."""

    example: str
    ask: Callable[[Any, str], Question]
    suggestions: Callable[[Any], list[str]]
    waits: Callable[[AnyLoaded], list[str]] = lambda loaded: []


def roster_of(game: str) -> Roster:
    return campaign_games()[game].roster


@dataclass(frozen=True, slots=True)
class RosterLine:
    loaded: Loaded
    player: str
    answers: tuple[Answer, ...] = ()

    @property
    def waits(self) -> list[str]:
        loaded, character = self.loaded, self.loaded.character
        if loaded.why_frozen:
            return ["its history"] if character.waiting_since else []
        items = len(loaded.build.waiting) if character.state != State.DRAFT else 0
        waits = {
            counted(items, "item"): items,
            "approval": character.state == State.SUBMITTED,
            "a comment": character.has_question,
        }
        shared = [words for words, does in waits.items() if does]
        return shared + roster_of(character.ruleset.game).waits(loaded)


def roster(member: Member, *, name: str = "", question: Question | None = None) -> list[RosterLine]:
    """By player, then the campaign's own. `name` is part of a player's or a character's."""
    names = member.campaign.player_names()
    lines = []
    for loaded in load_as_staff(member.campaign.characters.all(), member.user):
        player = names.get(loaded.character.owner_id, "")
        if name and not any(fold(name) in fold(each) for each in (player, loaded.character.name)):
            continue
        answers = question(loaded) if question else ()
        if answers or not question:
            lines.append(RosterLine(loaded, player, answers))
    return sorted(lines, key=_order)


def _order(line: RosterLine) -> tuple[bool, bool, str, str]:
    character = line.loaded.character
    resting = character.archived or character.state == State.RETIRED
    return resting, not line.player, fold(line.player), fold(character.name)
