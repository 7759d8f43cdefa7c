"""Everyone who has paid more than today's prices, and paying them back."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.awards.giving import Share
from campaigns.models import Member
from characters.forms import fingerprint
from characters.loading import LoadedCharacter, load_as_staff
from characters.saving import save_character
from rulesapp.engine.refunds import Refund
from rulesapp.text.names import fold_name


@dataclass(frozen=True)
class Owed:
    loaded: LoadedCharacter
    player: str
    # By a ticket that stands for the character, the thing and the amount, as staff were shown them.
    refunds: dict[str, Refund]

    @cached_property
    def share(self) -> Share:
        return Share(self.loaded, sum(refund.amount for refund in self.refunds.values()))


def refunds_owed(
    member: Member, *, only: Collection[str] | None = None, lock: bool = False
) -> list[Owed]:
    names = member.campaign.player_names()
    found = []
    for loaded in load_as_staff(member.campaign.approved_characters, member.user, lock=lock):
        due = {
            _checkbox_value(loaded, each): each
            for each in loaded.engine.refunds.refunds_due(loaded.sheet)
        }
        if due := {ticket: each for ticket, each in due.items() if only is None or ticket in only}:
            found.append(Owed(loaded, names.get(loaded.character.owner_id, ""), due))
    return sorted(found, key=lambda each: fold_name(each.loaded.character.name))


def pay_refunds(due: Iterable[Owed], *, reason: str) -> None:
    """The campaign and these characters must be locked."""
    for each in due:
        loaded, sheet = each.loaded, each.loaded.sheet
        for refund in each.refunds.values():
            build = loaded.engine.refunds.add_refund(
                sheet, replace(refund.entry, reason=reason), refund.amount
            )
            sheet = loaded.engine.evaluate(loaded.book, build)
        save_character(loaded, build=sheet.build, has_news=True)


def _checkbox_value(loaded: LoadedCharacter, refund: Refund) -> str:
    return fingerprint(repr((loaded.character.pk, refund.entry, refund.amount)))
