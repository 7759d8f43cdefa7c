"""What a purse holds, and the marks that change it."""

from typing import Any

from characters.games import character_games
from characters.loading import AnyLoadedCharacter
from characters.models import Character, State
from characters.models.play import MarkRow
from characters.play.records import new_mark
from rulesapp.engine.money import MoneyKind, Wealth
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import Sheet
from rulesapp.models import Ruleset


def has_purse(ruleset: Ruleset) -> bool:
    return character_games()[ruleset.game].wealth is not None


def is_in_play(character: Character) -> bool:
    """Whether it is approved in a campaign, and has been neither retired nor archived."""
    approved = character.ruleset.reviewed and character.state == State.APPROVED
    return approved and not character.archived


def require_open_purse(character: Character) -> None:
    """In a campaign, nothing changes hands before approval, while wealth can still change."""
    if character.ruleset.reviewed and character.is_provisional:
        raise Refused("not-approved", f"That must wait until {character.name} is approved.")


def wealth_of(loaded: AnyLoadedCharacter) -> Wealth:
    """It follows the player's sheet, so that no sum tells of a secret hitch."""
    return wealth_on(loaded.sheet)


def wealth_on(sheet: Sheet) -> Wealth:
    wealth = character_games()[sheet.book.game].wealth
    return wealth(sheet) if wealth else Wealth(0, 0)


def opening_of(loaded: AnyLoadedCharacter) -> int:
    opening = loaded.character.purse_opening
    return wealth_of(loaded).starting if opening is None else opening


def balance_of(loaded: AnyLoadedCharacter) -> int:
    return opening_of(loaded) + loaded.character.purse_change


def opening_marks(loaded: AnyLoadedCharacter) -> list[MarkRow]:
    """Return the mark that fixes what the purse began with, unless it has one."""
    if loaded.character.purse_opening is not None:
        return []
    return [new_mark(loaded.character, MoneyKind.OPENING, amount=opening_of(loaded))]


def payment_mark(character: Character, change: int, **fields: Any) -> MarkRow:
    kind = MoneyKind.PAY if change < 0 else MoneyKind.RECEIVE
    return new_mark(character, kind, amount=abs(change), **fields)
