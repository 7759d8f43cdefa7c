"""Reads summaries for a page. A stale one is worked out in memory instead, and nothing is written.

`among` is for the few characters on one page. Without it the whole cast is read.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Member
from campaigns.models.summaries import RatingRow, Summary
from campaigns.roster.traits import Rating
from campaigns.summaries.making import VALUES, in_batches, with_stale_summaries, work_out_ratings
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import Character

Among = Collection[UUID] | None


def summary_values(campaign: Campaign, field: str, among: Among = None) -> dict[UUID, Any]:
    """Return one of `VALUES` for each character, such as "paper_code"."""
    return {pk: value for pk, [value] in summary_rows(campaign, [field], among).items()}


def summary_rows(
    campaign: Campaign, fields: Sequence[str], among: Among = None
) -> dict[UUID, list[Any]]:
    """Return several of `VALUES` for each character. Only "secrets_to_settle" tells of secrets."""
    worked_out = {
        loaded.character.pk: [VALUES[field](loaded) for field in fields]
        for loaded in _load_stale(campaign, among)
    }
    stored = Summary.objects.filter(character__in=_characters(campaign, among).values("pk"))
    return {pk: values for pk, *values in stored.values_list("character", *fields)} | worked_out


def secrets_to_settle(member: Member, among: Among = None) -> dict[UUID, str]:
    """Say what staff have yet to choose or settle. A character with nothing is left out."""
    found = summary_values(member.campaign, "secrets_to_settle", among)
    unknown = set(_kept_secret_from(member, found))
    return {pk: words for pk, words in found.items() if words and pk not in unknown}


def ratings_by_character(
    member: Member, keys: Collection[str], among: Among = None, *, any_detail: bool = False
) -> dict[UUID, list[Rating]]:
    """Return the ratings under these keys, such as "hitch.enemy", that the member may know of.

    `any_detail` adds every rating that has a detail. A character with none of them is left out.
    Pass each list through `with_secrets` or `without_secrets`.
    """
    if not (keys or any_detail):
        return {}
    campaign = member.campaign
    worked_out = {
        loaded.character.pk: [
            rating
            for rating in work_out_ratings(loaded)
            if rating.key in keys or (any_detail and rating.detail)
        ]
        for loaded in _load_stale(campaign, among)
    }
    wanted = Q(key__in=keys) | ~Q(detail="") if any_detail else Q(key__in=keys)
    characters = _characters(campaign, among)
    rows = RatingRow.objects.filter(wanted, summary__in=characters.values("pk")).order_by("pk")
    stored = defaultdict(list)
    for pk, *values in rows.values_list("summary", *Rating._fields):
        stored[pk].append(Rating(*values))
    found = stored | worked_out
    for pk in _kept_secret_from(member, found):
        known = (rating for rating in found[pk] if not rating.is_secret)
        found[pk] = [rating._replace(is_changed_by_secrets=False) for rating in known]
    return {pk: ratings for pk, ratings in found.items() if ratings}


def _load_stale(campaign: Campaign, among: Among) -> Iterator[LoadedCharacter]:
    for batch in in_batches(with_stale_summaries(_characters(campaign, among))):
        yield from load_as_staff(campaign.characters.filter(pk__in=batch), None)


def _kept_secret_from(member: Member, ids: Collection[UUID]) -> Iterable[UUID]:
    """Staff know no secret of a character that they own, and nobody else knows any."""
    if not member.is_staff:
        return list(ids)
    own = member.campaign.characters.filter(owner=member.user_id).values_list("pk", flat=True)
    return [pk for pk in own if pk in ids]


def _characters(campaign: Campaign, among: Among) -> QuerySet[Character]:
    return campaign.characters if among is None else campaign.characters.filter(pk__in=among)
