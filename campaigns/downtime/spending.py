"""Who can act in a downtime, and what they have left to spend."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Campaign, Member
from campaigns.models.downtime import Downtime, DowntimeAction
from campaigns.slips.players import players_characters
from characters.loading import Access, LoadedCharacter, with_entries
from characters.models import Character, State
from rulesapp.engine.downtime import Balance, balances, shortfall_in_words
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import count_in_words


class Left(NamedTuple):
    downtime: Downtime
    # Each character has what it can still spend in words, or "" if that is nothing.
    lines: list[tuple[Character, str]]


def current_downtime(campaign: Campaign) -> Downtime | None:
    """Return the one that has yet to be released, whether it is open or closed."""
    return campaign.downtimes.filter(released_at=None).first()


def awaited_downtime_url(character: Character) -> str:
    """Return its page of the downtime that has yet to be released, or "" if there is none."""
    downtimes = Downtime.objects.filter(campaign__ruleset=character.ruleset_id)
    downtime = downtimes.filter(released_at=None).select_related("campaign").first()
    return downtime.url_for_player(character.pk) if downtime else ""


def acting_characters(campaign: Campaign) -> QuerySet[Character]:
    return players_characters(campaign).filter(state=State.APPROVED, archived=False)


def characters_yet_to_act(downtime: Downtime) -> QuerySet[Character]:
    return acting_characters(downtime.campaign).exclude(pk__in=downtime.actions.values("character"))


def balances_of(
    many: Sequence[LoadedCharacter], downtime: Downtime, *, leaving_out: UUID | None = None
) -> dict[UUID, dict[str, Balance]]:
    """Return them by character, in one query. They follow the player's sheet, with no secret."""
    spent = _spent(downtime, (each.character.pk for each in many), leaving_out)
    return {
        each.character.pk: balances(
            each.engine.downtime_allowance(each.sheet, downtime.weeks), spent[each.character.pk]
        )
        for each in many
    }


def shortfalls(
    actions: Iterable[DowntimeAction], many: Sequence[LoadedCharacter], downtime: Downtime
) -> dict[UUID, str]:
    """Say, by action, how its character's sheet has stopped paying for it since it came in."""
    by_character, found = balances_of(many, downtime), {}
    for action in actions:
        if action.released_at is None and action.character_id in by_character:
            balance = by_character[action.character_id].get(action.means_key)
            found[action.pk] = shortfall_in_words(action.means_name, balance)
    return {pk: words for pk, words in found.items() if words}


def what_is_left(member: Member) -> Left | None:
    """Return None unless a downtime is open, and the member has a character that can act."""
    downtime = current_downtime(member.campaign)
    if not (downtime and downtime.is_open):
        return None
    own = acting_characters(member.campaign).filter(owner=member.user_id).select_related("ruleset")
    many = with_entries([Access(c, member.user, as_staff=False) for c in own.order_by("name")])
    if not many:
        return None
    found = balances_of(many, downtime)
    lines = [(each.character, _left_in_words(found[each.character.pk].values())) for each in many]
    return Left(downtime, lines)


def _left_in_words(all_balances: Iterable[Balance]) -> str:
    by_unit = Counter[str]()
    for balance in all_balances:
        by_unit[balance.means.unit] += balance.left
    words = [count_in_words(left, unit) for unit, left in by_unit.items() if left]
    return list_in_words(words) if words else ""


def _spent(
    downtime: Downtime, characters: Iterable[UUID], leaving_out: UUID | None
) -> defaultdict[UUID, Counter[str]]:
    actions = downtime.actions.filter(character__in=list(characters))
    spent = defaultdict[UUID, Counter[str]](Counter)
    for pk, character, key, amount in actions.values_list("pk", "character", "means_key", "spent"):
        if pk != leaving_out:
            spent[character][key] += amount
    return spent
