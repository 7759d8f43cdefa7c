"""Who is at a game, and whether their paper is current."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet

from campaigns.cast import CastLine, list_cast
from campaigns.in_play import earning_characters
from campaigns.models import Member
from campaigns.models.nights import CheckIn, GameNight
from campaigns.nights.awarding import Paid, awarded_so_far, refuse_if_cancelled
from campaigns.rsvp.answers import answers_by_player, coming_ids
from campaigns.slips.players import Players, players_characters
from campaigns.summaries.reading import summary_values
from characters.models import Character
from rulesapp.engine.problems import Refused
from rulesapp.text.name_search import find_by_name

HERE, AWAY, EXPECTED = "here", "away", "expected"


@dataclass(frozen=True, slots=True)
class Guest:
    line: CastLine
    character: Character
    code: str
    check_in: CheckIn | None
    awarded: Paid | None
    is_played: bool
    # Its player has said that they will bring it.
    is_expected: bool


def characters_known_to(member: Member) -> QuerySet[Character]:
    """Even an NPC's name may be a secret, so a Door knows only the players' characters."""
    return member.campaign.characters if member.is_staff else players_characters(member.campaign)


class DoorList:
    """Everyone who could come, and anyone who came and has since retired, by player."""

    def __init__(self, game: GameNight, member: Member) -> None:
        self._game, self._member, campaign = game, member, member.campaign
        self._players = Players(campaign)
        self._here = game.checked_in_ids()
        known = list_cast(campaign, characters_known_to(member), players=self._players)
        self._lines = [line for line in known if line.is_in_play or line.id in self._here]
        self._present = [line for line in self._lines if line.id in self._here]
        # A player is here if any of their characters is checked in.
        self._arrived = {line.played_by.key for line in self._present if line.played_by}

    @property
    def checked_in(self) -> int:
        return len(self._present)

    @property
    def players_to_come(self) -> int:
        return len({line.played_by.key for line in self._lines if line.played_by} - self._arrived)

    def find(self, name: str, show: str) -> list[CastLine]:
        found = find_by_name(self._lines, name, CastLine.names)
        if show in (HERE, AWAY):
            return [line for line in found if (line.id in self._here) == (show == HERE)]
        if show == EXPECTED:
            coming = coming_ids(self._game, self._players)
            return [line for line in found if line.id in coming and not self._has_arrived(line)]
        return found

    def guests(self, lines: Sequence[CastLine]) -> list[Guest]:
        """Read all that the door shows of the few characters on a page."""
        game, campaign, ids = self._game, self._member.campaign, [line.id for line in lines]
        characters = campaign.characters.in_bulk(ids)
        codes = summary_values(campaign, "paper_code", ids)
        check_ins = {each.character_id: each for each in game.check_ins.filter(character__in=ids)}
        awarded = awarded_so_far(game) if self._member.is_staff else {}
        keys = {line.played_by.key for line in lines if line.played_by}
        answers = answers_by_player(game, self._players, of=keys).values()
        played = {each.characters[0].pk for each in answers if each.characters}
        coming = {each.character.pk for each in answers if each.coming and each.character}
        # Of one player's characters, the one in play comes first.
        runs = groupby(lines, key=lambda line: line.played_by)
        in_order = [
            line for _, run in runs for line in sorted(run, key=lambda e: e.id not in played)
        ]
        return [
            Guest(
                line=line,
                character=characters[line.id],
                code=codes[line.id],
                check_in=check_ins.get(line.id),
                awarded=awarded.get(line.id),
                is_played=line.id in played,
                is_expected=line.id in coming and not self._has_arrived(line),
            )
            for line in in_order
            if line.id in characters and line.id in codes
        ]

    def _has_arrived(self, line: CastLine) -> bool:
        return line.played_by is not None and line.played_by.key in self._arrived


def check_in(game: GameNight, character: Character, *, scanned: str = "") -> None:
    """Call this and `undo_check_in` with the campaign locked."""
    refuse_if_cancelled(game)
    if not earning_characters(game.campaign).filter(pk=character.pk).exists():
        raise Refused("frozen", f"{character.name} is not in play, so cannot be checked in.")
    paper = {"scanned": scanned} if scanned else {}
    game.check_ins.update_or_create(character=character, defaults=paper)
    game.advance_revision()


def undo_check_in(game: GameNight, character: Character, *, by: Member) -> None:
    if character.pk in awarded_so_far(game):
        if not by.is_staff:
            raise Refused("awarded", f"Only a {character.engine.staff_title} can undo this now.")
        message = f"{character.name} has {character.engine.xp_unit} for this game."
        raise Refused("awarded", f"{message} Reverse that first.")
    game.check_ins.filter(character=character).delete()
    game.advance_revision()
