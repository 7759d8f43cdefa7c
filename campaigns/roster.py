"""Everyone on one page."""

from dataclasses import dataclass

from campaigns.models import Member
from characters.jidian.who_has import Answer, Question
from characters.loading import Loaded, load_as_staff
from characters.models import State
from rulesapp.jidian import secrets
from rulesapp.names import fold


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
        to_choose = loaded.as_staff and secrets.allowance(loaded.sheet, loaded.hidden).left > 0
        waits = {
            f"{items} item{'s' * (items > 1)}": items,
            "approval": character.state == State.SUBMITTED,
            "a comment": character.has_question,
            "secret hitches": to_choose,
            "a secret clash": loaded.hidden and secrets.clashes(loaded.sheet, loaded.hidden),
        }
        return [words for words, does in waits.items() if does]


def roster(member: Member, *, name: str = "", question: Question | None = None) -> list[RosterLine]:
    """By player, then the campaign's own. `name` is part of a player's or a character's."""
    names = member.campaign.player_names()
    lines = []
    for loaded in load_as_staff(member.campaign.characters.all(), member.user):
        player = names.get(loaded.character.owner_id, "")
        if name and not any(fold(name) in fold(each) for each in (player, loaded.character.name)):
            continue
        answers = question.answers(loaded) if question else ()
        if answers or not question:
            lines.append(RosterLine(loaded, player, answers))
    return sorted(lines, key=_order)


def _order(line: RosterLine) -> tuple[bool, bool, str, str]:
    character = line.loaded.character
    resting = character.archived or character.state == State.RETIRED
    return resting, not line.player, fold(line.player), fold(character.name)
