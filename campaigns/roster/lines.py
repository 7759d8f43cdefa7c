"""Everyone on one page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.games import campaign_games
from campaigns.models import Member
from characters.loading import AnyLoadedCharacter, LoadedCharacter, load_as_staff
from characters.models import State
from rulesapp.text.names import fold_name
from rulesapp.text.phrasing import count_in_words


@dataclass(frozen=True, slots=True)
class Answer:
    words: str
    secret: bool


# What a character has of the things asked about.
Question = Callable[[AnyLoadedCharacter], tuple[Answer, ...]]


@dataclass(frozen=True, kw_only=True)
class Roster:
    """What a game adds to the roster. `ask` and `suggestions` are given its catalogue."""

    example: str
    ask: Callable[[Any, str], Question]
    suggestions: Callable[[Any], list[str]]
    waits: Callable[[AnyLoadedCharacter], list[str]] = lambda loaded: []


def roster_of(game: str) -> Roster:
    return campaign_games()[game].roster


@dataclass(frozen=True, slots=True)
class RosterLine:
    loaded: LoadedCharacter
    player: str
    answers: tuple[Answer, ...] = ()

    @property
    def waits(self) -> list[str]:
        loaded, character = self.loaded, self.loaded.character
        if loaded.why_frozen:
            return ["its history"] if character.waiting_since else []
        items = len(loaded.build.waiting) if character.state != State.DRAFT else 0
        waits = {
            count_in_words(items, "item"): items,
            "approval": character.state == State.SUBMITTED,
            "a comment": character.has_question,
        }
        shared = [words for words, does in waits.items() if does]
        return shared + roster_of(character.ruleset.game).waits(loaded)


def roster_lines(
    member: Member, *, name: str = "", question: Question | None = None
) -> list[RosterLine]:
    """By player, then the campaign's own. `name` is part of a player's or a character's."""
    names = member.campaign.player_names()
    lines = []
    for loaded in load_as_staff(member.campaign.characters.all(), member.user):
        player = names.get(loaded.character.owner_id, "")
        if name and not any(
            fold_name(name) in fold_name(each) for each in (player, loaded.character.name)
        ):
            continue
        answers = question(loaded) if question else ()
        if answers or not question:
            lines.append(RosterLine(loaded, player, answers))
    return sorted(lines, key=_sort_key)


def _sort_key(line: RosterLine) -> tuple[bool, bool, str, str]:
    character = line.loaded.character
    resting = character.archived or character.state == State.RETIRED
    return resting, not line.player, fold_name(line.player), fold_name(character.name)
