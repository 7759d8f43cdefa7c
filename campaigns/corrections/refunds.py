"""Everyone who has paid more than today's prices, and paying them back."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.awards.giving import Share
from campaigns.models import Member
from campaigns.slips.players import Players
from campaigns.team.own_characters import refuse_if_left_to_others, why_left_to_others
from characters.forms import fingerprint
from characters.loading import LoadedCharacter, load_as_staff
from characters.saving import save_character
from rulesapp.engine.refunds import Refund
from rulesapp.text.names import fold_name


@dataclass(frozen=True)
class OwedRefunds:
    loaded: LoadedCharacter
    player: str
    # Each key is a ticket, made from the character, entry and amount that staff were shown.
    refunds: dict[str, Refund]

    @cached_property
    def why_not_mine_to_pay(self) -> str:
        return why_left_to_others(self.loaded)

    @cached_property
    def share(self) -> Share:
        return Share(self.loaded, sum(refund.amount for refund in self.refunds.values()))


def refunds_owed(
    member: Member, *, only: Collection[str] | None = None, lock: bool = False
) -> list[OwedRefunds]:
    players = Players(member.campaign)
    found = []
    for loaded in load_as_staff(member.campaign.approved_characters, member.user, lock=lock):
        refunds = loaded.engine.refunds.refunds_due(loaded.sheet)
        due = {fingerprint(repr((loaded.character.pk, r.entry, r.amount))): r for r in refunds}
        if due := {ticket: each for ticket, each in due.items() if only is None or ticket in only}:
            found.append(OwedRefunds(loaded, players.label_of(loaded.character), due))
    return sorted(found, key=lambda each: fold_name(each.loaded.character.name))


def pay_refunds(due: Iterable[OwedRefunds], *, reason: str) -> None:
    """The campaign and these characters must be locked."""
    for each in due:
        refuse_if_left_to_others(each.loaded)
        loaded, sheet = each.loaded, each.loaded.sheet
        for refund in each.refunds.values():
            entry = replace(refund.entry, reason=reason)
            build = loaded.engine.refunds.add_refund(sheet, entry, refund.amount)
            sheet = loaded.engine.evaluate(loaded.book, build)
        save_character(loaded, build=sheet.build, has_news=True)
