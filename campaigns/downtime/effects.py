"""What releasing one character's results would do to it. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.awards.giving import Share
from campaigns.downtime.games import downtime_game
from campaigns.models.downtime import DowntimeAction
from characters.kit.changes import fits_a_kit
from characters.kit.things import thing_named
from characters.loading import LoadedCharacter
from characters.saving import Addition, addition_to
from rulesapp.engine.money import money_in_words
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import Engine


@dataclass(frozen=True, slots=True)
class Effects:
    # This says why none of the character's results can go out, if they can't.
    obstacle: str = ""
    # These are the entries that its rolls add, and what each action's rolls gain, in words.
    rolled: Addition | None = None
    gains: dict[UUID, str] = field(default_factory=dict)
    share: Share | None = None

    @property
    def warning(self) -> str:
        if self.obstacle:
            return f"Its results are held back. {self.obstacle}"
        if self.share and self.share.lost:
            return f"At the cap, it would lose {self.share.lost} of {self.share.amount} XP."
        return ""


def effects_of(loaded: LoadedCharacter, actions: Sequence[DowntimeAction]) -> Effects:
    try:
        _check_room_in_kit(loaded, actions)
        rolled, gains = _apply_rolls(loaded, actions)
        return Effects("", rolled, gains, _share_of(loaded, sum(each.xp for each in actions)))
    except Refused as refused:
        return Effects(str(refused))


def attachments_in_words(action: DowntimeAction, engine: Engine) -> list[str]:
    money = money_in_words(action.money) if action.money else ""
    xp = f"{action.xp} {engine.xp_name}" if action.xp else ""
    return [words for words in (xp, money, action.item_name) if words]


def _check_room_in_kit(loaded: LoadedCharacter, actions: Sequence[DowntimeAction]) -> None:
    things = [thing_named(each.item_name) for each in actions if each.item]
    if things and not fits_a_kit([*(row.item for row in loaded.character.kit.all()), *things]):
        raise Refused("kit-full", "Its kit has no room for the item.")


def _apply_rolls(
    loaded: LoadedCharacter, actions: Sequence[DowntimeAction]
) -> tuple[Addition | None, dict[UUID, str]]:
    apply_rolls = downtime_game(loaded.character.ruleset).apply_rolls
    rolled = [each for each in actions if each.rolls]
    if not (apply_rolls and rolled):
        return None, {}
    _refuse_if_frozen(loaded)
    sheet, gains = loaded.sheet, {}
    for action in rolled:
        build, gains[action.pk] = apply_rolls(sheet, action)
        sheet = loaded.engine.evaluate(loaded.book, build)
    return addition_to(loaded, sheet.build), gains


def _share_of(loaded: LoadedCharacter, amount: int) -> Share | None:
    if not amount:
        return None
    _refuse_if_frozen(loaded)
    build = loaded.engine.awards.give(loaded.sheet, amount)
    return Share(addition_to(loaded, build), loaded.sheet.xp, amount)


def _refuse_if_frozen(loaded: LoadedCharacter) -> None:
    if loaded.why_frozen:
        raise Refused("frozen", f"It is out of play, so it can gain no {loaded.engine.xp_unit}.")
