"""Everyone who has paid more than today's prices, and paying them back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from campaigns.awards.giving import Share, tell_others
from campaigns.models import Member
from campaigns.slips.players import Players
from campaigns.team.own_characters import ids_left_to_others, own_character_words
from characters.forms import fingerprint
from characters.loading import LoadedCharacter
from characters.saving import Batch, addition_to, save_additions
from rulesapp.engine.problems import Refused
from rulesapp.engine.refunds import Refund
from rulesapp.text.names import fold_name


@dataclass(frozen=True, slots=True)
class OwedRefunds:
    # Each key is a ticket, made from the character, entry and amount that staff were shown.
    refunds: dict[str, Refund]
    share: Share
    player: str = ""
    why_not_mine_to_pay: str = ""


class RefundsOwed:
    """What each character is owed, worked out before the lock and checked under it."""

    def __init__(
        self, member: Member, *, only: Collection[str] | None = None, reason: str = ""
    ) -> None:
        self._member, self._only, self._reason = member, only, reason
        self._batch = Batch(member.campaign.approved_characters, member.user, self._owed_to)

    def load(self, *, lock: bool = False) -> list[OwedRefunds]:
        campaign, found = self._member.campaign, []
        players, own = Players(campaign), ids_left_to_others(campaign, self._member.user)
        for pk, owed in self._batch.results(lock=lock).items():
            if owed:
                character = owed.share.character
                why = own_character_words(character.name, campaign.engine) if pk in own else ""
                found.append(
                    OwedRefunds(owed.refunds, owed.share, players.label_of(character), why)
                )
        return sorted(found, key=lambda each: fold_name(each.share.character.name))

    def _owed_to(self, loaded: LoadedCharacter) -> OwedRefunds | None:
        engine, sheet, due = loaded.engine, loaded.sheet, {}
        for refund in engine.refunds.refunds_due(loaded.sheet):
            ticket = fingerprint(repr((loaded.character.pk, refund.entry, refund.amount)))
            if self._only is None or ticket in self._only:
                due[ticket], entry = refund, replace(refund.entry, reason=self._reason)
                build = engine.refunds.add_refund(sheet, entry, refund.amount)
                sheet = engine.evaluate(loaded.book, build)
        if not due:
            return None
        amount = sum(refund.amount for refund in due.values())
        return OwedRefunds(due, Share(addition_to(loaded, sheet.build), loaded.sheet.xp, amount))


def pay_refunds(due: Sequence[OwedRefunds], *, by: Member) -> None:
    """The campaign must be locked, and the refunds loaded with their lock."""
    for each in due:
        if each.why_not_mine_to_pay:
            raise Refused("own-character", each.why_not_mine_to_pay)
    shares, unit = [each.share for each in due], by.campaign.engine.xp_unit
    save_additions((share.addition for share in shares), by=by.user, has_news=True)
    tell_others(((s.character, f"was refunded {s.amount} {unit}.") for s in shares), by=by.user)
