"""Which character a line of a sign-in list means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from campaigns.in_play import earning_characters, played_by_player
from campaigns.models import Campaign
from campaigns.slips.players import Player, PlayerKey, Players
from campaigns.tables.cells import words_of
from characters.limits import NAME
from characters.models import Character
from rulesapp.text.names import fold_name, list_in_words, nearest_name


@dataclass
class Unsure(Exception):
    """The names in a row do not point to just one character."""

    why: str
    # The likeliest comes first.
    guesses: Sequence[Character] = ()


def _lookup_key(name: str) -> str:
    """Folding also drops the apostrophe that guards a formula in an export."""
    return fold_name(name) or name.replace("'", "")


def _is_short_for(written: str, name: str) -> bool:
    """For example, "Bea" and "B. Berg" are short for Bea Berg."""
    parts = [fold_name(part) for part in name.split()]
    return all(any(part.startswith(fold_name(word)) for part in parts) for word in written.split())


def _with_family_name_first(name: str) -> str:
    *given, family = name.split() or [""]
    return " ".join([family, *given])


class Directory:
    """A campaign's characters and players, by every name that they go by."""

    def __init__(self, campaign: Campaign) -> None:
        characters = campaign.characters.only("name", "owner")
        everyone = sorted(characters, key=lambda each: fold_name(each.name))
        earners = set(earning_characters(campaign).values_list("pk", flat=True))
        self.in_play = {str(each.pk): each for each in everyone if each.pk in earners}
        self._everyone = Players(campaign)
        self._played = played_by_player(campaign, self._everyone)
        self._resting = {_lookup_key(each.name) for each in everyone if each.pk not in earners}
        self._characters: dict[str, list[Character]] = defaultdict(list)
        for character in self.in_play.values():
            self._characters[_lookup_key(character.name)].append(character)
        self._players: dict[str, list[Player]] = defaultdict(list)
        for player in self._everyone.by_key.values():
            family_first = map(_with_family_name_first, (player.name, *player.names_on_slips))
            for key in set(map(_lookup_key, [*player.names, *family_first])):
                self._players[key].append(player)

    def is_character(self, name: str) -> bool:
        key = _lookup_key(name)
        return bool(name) and (key in self._characters or key in self._resting)

    def is_player(self, name: str) -> bool:
        return bool(name) and _lookup_key(name) in self._players

    def knows(self, name: str) -> bool:
        return self.is_character(name) or self.is_player(name)

    def resembles_a_name(self, text: str) -> bool:
        """Say whether the text could be a slip for one of the names, or a part of one."""
        names = [each.name for each in self.in_play.values()]
        names += [each.name for each in self._everyone.by_key.values()]
        close = get_close_matches(fold_name(text[:NAME]), map(fold_name, names), cutoff=0.75)
        return bool(close) or any(words_of(text) & words_of(name) for name in names)

    def label(self, character: Character) -> str:
        member = self._everyone.player_of(character)
        player = self._distinct_name(member) if member else "no player"
        return f"{character.name} ({player})"

    def labels_by_id(self, characters: Iterable[Character]) -> dict[str, str]:
        return {str(character.pk): self.label(character) for character in characters}

    def find_character(self, character: str, player: str) -> Character:
        players = self._players.get(_lookup_key(player), []) if player else []
        if not character and not player:
            raise Unsure("There is no name in this row.")
        if not character:
            return self._find_by_player(player, players)
        found = self._find_by_character(character, players)
        owner = self._everyone.player_of(found)
        if player and not players and owner and not _is_short_for(player, owner.name):
            raise Unsure(f"{self.label(found)} is not played by “{player}”.", [found])
        return found

    def _find_by_character(self, name: str, players: list[Player]) -> Character:
        found = self._characters.get(_lookup_key(name))
        if not found:
            raise self._unknown_character(name, players)
        owners = {None, *players}
        theirs = (
            [each for each in found if self._everyone.player_of(each) in owners]
            if players
            else found
        )
        if not theirs:
            why = f"{self._either_in_words(found)} is not played by {players[0].name}."
            raise Unsure(why, found + self._owned_by(players))
        if players:
            theirs = [each for each in theirs if self._everyone.player_of(each)] or theirs
        theirs = [each for each in theirs if each.name.casefold() == name.casefold()] or theirs
        if len(set(map(self._key_of, theirs))) == 1:
            theirs = [each for each in theirs if self._is_active(each)] or theirs
        if len(theirs) > 1:
            raise Unsure(f"“{name}” could be {self._either_in_words(theirs)}.", theirs)
        return theirs[0]

    def _unknown_character(self, name: str, players: list[Player]) -> Unsure:
        guesses = self._owned_by(players or self._players.get(_lookup_key(name), []))
        if _lookup_key(name) in self._resting:
            return Unsure(f"“{name}” is retired, archived or not yet accepted.", guesses)
        if self.is_player(name):
            return Unsure(f"“{name}” is a player, but stands under Character.", guesses)
        near = nearest_name(name, (each.name for each in self.in_play.values()))
        if near:
            guesses = self._characters[_lookup_key(near)] + guesses
        hint = f" The nearest is {near}." if near else ""
        return Unsure(f"No character is called “{name}”.{hint}", guesses)

    def _find_by_player(self, name: str, players: list[Player]) -> Character:
        if not players:
            raise self._unknown_player(name)
        if len(players) > 1:
            who = list_in_words(sorted(self._distinct_name(member) for member in players), "or")
            raise Unsure(f"“{name}” could be {who}.", self._owned_by(players))
        active = self._played.get(players[0].key)
        if active is None:
            raise Unsure(f"{players[0].name} has no active character.", self._owned_by(players))
        return active

    def _unknown_player(self, name: str) -> Unsure:
        if characters := self._characters.get(_lookup_key(name)):
            return Unsure(f"“{name}” is a character, but stands under Player.", characters)
        names = (each for player in self._everyone.by_key.values() for each in player.names)
        near = nearest_name(name, names)
        if not near:
            return Unsure(f"No player is called “{name}”.")
        guesses = self._owned_by(self._players[_lookup_key(near)])
        return Unsure(f"No player is called “{name}”. The nearest is {near}.", guesses)

    def _distinct_name(self, member: Player) -> str:
        has_namesake = len(self._players[_lookup_key(member.name)]) > 1
        return f"{member.name} [{member.username or 'no account'}]" if has_namesake else member.name

    def _either_in_words(self, characters: Iterable[Character]) -> str:
        return list_in_words(sorted(map(self.label, characters)), "or")

    def _is_active(self, character: Character) -> bool:
        return self._played.get(self._key_of(character)) == character

    def _key_of(self, character: Character) -> PlayerKey:
        return self._everyone.key_of(character.pk, character.owner_id)

    def _owned_by(self, players: Iterable[Player]) -> list[Character]:
        owners = {player.key for player in players}
        theirs = [each for each in self.in_play.values() if self._key_of(each) in owners]
        return sorted(theirs, key=self._is_active, reverse=True)
