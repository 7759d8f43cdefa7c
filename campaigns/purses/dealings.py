"""Money and items passing between two characters. Both sides change, or neither.

The campaign is locked before either character, so two who pay each other cannot deadlock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.text import Truncator

from campaigns.access import editing_with_campaign, viewers_membership
from campaigns.models import Campaign
from campaigns.models.news import Topic
from campaigns.news.telling import Tiding, tell_player, tell_players
from campaigns.team.own_characters import refuse_if_left_to_others
from characters.http import Unconfirmed
from characters.kit.changes import move_kit_rows, taken_off
from characters.lifecycle.changes import require_keeper, require_unfrozen
from characters.loading import Access, LoadedCharacter, load_as_staff
from characters.models import Character, State
from characters.models.play import MarkRow
from characters.play import records
from characters.purse.ledger import (
    balance_of,
    has_purse,
    is_in_play,
    opening_marks,
    payment_mark,
    require_open_purse,
)
from characters.purse.lines import describe_mark
from characters.transfer.room import check_room
from rulesapp.engine.money import SIGNS, money_in_words, why_unaffordable
from rulesapp.engine.problems import Refused

# News names an item by this many letters at most.
LONGEST_MENTION = 80


@contextmanager
def dealing(pk: UUID, other: UUID, user: User) -> Iterator[tuple[LoadedCharacter, LoadedCharacter]]:
    """Yield the user's character and the one that it gives to, both locked."""
    with editing_with_campaign(pk, user) as giver:
        campaign = viewers_membership(giver).campaign
        require_keeper(giver)
        require_unfrozen(giver)
        require_open_purse(giver.character)
        others = campaign.characters.filter(pk=other).exclude(pk=pk)
        receiver = next(iter(load_as_staff(others, None, lock=True)), None)
        # The words are the same whatever the cause, which may be a secret.
        if receiver is None or not is_in_play(receiver.character):
            raise Refused("not-in-play", "That character can't be given anything just now.")
        if giver.as_staff:
            refuse_if_left_to_others(Access(receiver.character, user, as_staff=False))
        yield giver, receiver


def pay(payer: LoadedCharacter, payee: LoadedCharacter, amount: int, why: str) -> None:
    one, other = payer.character, payee.character
    if not has_purse(one.ruleset):
        raise Refused("no-purse", "This game has no purse.")
    if why_not := why_unaffordable(amount, balance_of(payer)):
        raise Refused("overdrawn", why_not)
    marks, payment = [], uuid4()
    for side, change, who in ((payer, -amount, other.name), (payee, amount, one.name)):
        line = payment_mark(side.character, change, payment=payment, who=who, note=why)
        added, had = [*opening_marks(side), line], side.character.marks.count()
        check_room(side, had=had, will_have=had + len(added))
        marks += added
    records.add_marks(marks)
    words = f"{one.name} paid {other.name} {money_in_words(amount)}"
    tell_of_money(other, words, why)


def hand_over(giver: LoadedCharacter, receiver: LoadedCharacter, item_id: UUID) -> str:
    """Return the item's name. Armor arrives unworn, so that a gift changes nobody's numbers."""
    one, other = giver.character, receiver.character
    if (row := one.kit.filter(pk=item_id).first()) is None:
        raise Refused("gone", "That is no longer in the kit.")
    row.item = taken_off(row.item)
    move_kit_rows([row], other)
    name = Truncator(" ".join(str(row).split())).chars(LONGEST_MENTION)
    words = f"{one.name} gave {other.name} “{name}”."
    tell_player(other, Topic.PAYMENT, words, reverse("characters:kit", args=[other.pk]))
    return name


def reverse_mark(
    campaign: Campaign, loaded: LoadedCharacter, mark: MarkRow, *, into_debt: bool
) -> None:
    """This is for staff. A payment between two characters is reversed on both."""
    if MarkRow.objects.filter(undoes=mark).exists():
        return
    sides = [(loaded, mark)]
    if mark.payment:
        sides.append(_other_side(campaign, loaded, mark))
    for side, row in sides:
        left = balance_of(side) - SIGNS[row.kind] * row.amount
        if left < min(0, balance_of(side)) and not into_debt:
            message = f"That leaves {side.character.name} {money_in_words(-left)} in debt."
            raise Unconfirmed(message, ("Reverse it anyway", {"into_debt": "1"}))
    records.add_marks([records.undoing_of(it.character, row, by_staff=True) for it, row in sides])
    for side, row in sides:
        character = side.character
        line = f"{describe_mark(row)}, {money_in_words(row.amount)}"
        tell_of_money(character, f"Staff reversed a line in the purse of {character.name}", line)


def _other_side(
    campaign: Campaign, loaded: LoadedCharacter, mark: MarkRow
) -> tuple[LoadedCharacter, MarkRow]:
    # A sheet that a rebuild has replaced keeps a copy of its ledger, which no longer counts.
    replaced = campaign.dossiers.filter(replaced=True).values("character")
    cast = campaign.characters.exclude(pk__in=replaced).exclude(state=State.APPLYING)
    halves = records.standing_marks().filter(payment=mark.payment, character__in=cast)
    if (half := halves.exclude(kind=mark.kind).first()) is None:
        raise Refused("left", f"{mark.who} has left the campaign. Pay or fine this one instead.")
    [other] = load_as_staff(cast.filter(pk=half.character_id), loaded.user, lock=True)
    refuse_if_left_to_others(other)
    return other, half


def tell_of_money(character: Character, words: str, why: str) -> None:
    tell_players([money_tiding(character, words, why)])


def money_tiding(character: Character, words: str, why: str = "") -> Tiding:
    link = reverse("campaign_character:purse", args=[character.pk])
    return Tiding(character, Topic.PAYMENT, f"{words}: {why}" if why else f"{words}.", link)
