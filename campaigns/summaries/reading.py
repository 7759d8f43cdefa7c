"""Reads summaries for a page. A stale one is worked out in memory instead, and nothing is written.

`among` is for the few characters on one page. Without it the whole cast is read.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet

from campaigns.models import Campaign, Member
from campaigns.models.summaries import RatingRow, Summary
from campaigns.roster.query import RosterQuery
from campaigns.roster.traits import Rating, with_secrets, without_secrets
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
    stored = Summary.objects.filter(character__in=characters_among(campaign, among).values("pk"))
    return {pk: values for pk, *values in stored.values_list("character", *fields)} | worked_out


def secrets_to_settle(member: Member, among: Among = None) -> dict[UUID, str]:
    """Say what staff have yet to choose or settle. A character with nothing is left out."""
    found = summary_values(member.campaign, "secrets_to_settle", among)
    unknown = set(_kept_secret_from(member, found))
    return {pk: words for pk, words in found.items() if words and pk not in unknown}


def ratings_by_character(
    member: Member, keys: Collection[str], among: Among = None
) -> dict[UUID, list[Rating]]:
    """Return the ratings under these keys, such as "hitch.enemy", that the member may know of.

    A character with none of them is left out. Pass each list through `with_secrets` or
    `without_secrets`.
    """
    if not keys:
        return {}
    worked_out = _ratings_of_stale(member.campaign, among, lambda rating: rating.key in keys)
    stored = _stored_ratings(_rating_rows(member.campaign, among).filter(key__in=keys))
    return _as_known_to(member, stored | worked_out)


def ratings_for_query(member: Member, query: RosterQuery[Any]) -> dict[UUID, list[Rating]]:
    """Work like `ratings_by_character`, but return the ratings that may answer the query."""
    worked_out = _ratings_of_stale(member.campaign, None, query.may_be_met_by)
    rows = _rating_rows(member.campaign, None)
    keys, wanted = {each.key for each in query.criteria}, Q(pk__in=[])
    for key, _, least in query.criteria:
        wanted |= Q(key=key, is_held=True) if least is None else Q(key=key, value__gte=least)
    if query.asks_for_own_words:
        named = rows.exclude(detail="").values_list("title", "key").distinct()
        found = [(title, key) for title, key in named if query.has_own_words_in(title)]
        wanted |= Q(title__in=[title for title, _ in found])
        keys.update(key for _, key in found)
    # Naming the keys again lets SQLite use their index.
    return _as_known_to(member, _stored_ratings(rows.filter(wanted, key__in=keys)) | worked_out)


def count_holders(member: Member, keys: Collection[str], among: Collection[UUID]) -> Counter[str]:
    """Count the characters that hold each key, with the secrets that the member may know."""
    stale = with_stale_summaries(member.campaign.characters).values_list("pk", flat=True)
    one_by_one = {*stale, *_kept_secret_from(member, among)}.intersection(among)
    rows = RatingRow.objects.filter(
        summary__in=set(among) - one_by_one, key__in=keys, is_held=True, is_changed_by_secrets=False
    )
    holders = Counter(dict(rows.values_list("key").annotate(Count("summary", distinct=True))))
    for ratings in ratings_by_character(member, keys, one_by_one).values():
        holders.update({rating.key for rating in with_secrets(ratings) if rating.is_held})
    return holders


def _stored_ratings(rows: QuerySet[RatingRow]) -> dict[UUID, list[Rating]]:
    """These may be stale."""
    found: dict[UUID, list[Rating]] = {}
    for pk, *values in rows.values_list("summary", *Rating._fields):
        found.setdefault(pk, []).append(Rating(*values))
    return {pk: sorted(ratings) for pk, ratings in found.items()}


def _rating_rows(campaign: Campaign, among: Among) -> QuerySet[RatingRow]:
    return RatingRow.objects.filter(summary__in=characters_among(campaign, among).values("pk"))


def _ratings_of_stale(
    campaign: Campaign, among: Among, is_wanted: Callable[[Rating], bool]
) -> dict[UUID, list[Rating]]:
    """Call this before reading the stored ones, since the worker may store some meanwhile."""
    return {
        loaded.character.pk: list(filter(is_wanted, work_out_ratings(loaded)))
        for loaded in _load_stale(campaign, among)
    }


def _as_known_to(member: Member, cast: dict[UUID, list[Rating]]) -> dict[UUID, list[Rating]]:
    for pk in _kept_secret_from(member, cast):
        cast[pk] = [
            each._replace(is_changed_by_secrets=False) for each in without_secrets(cast[pk])
        ]
    return {pk: ratings for pk, ratings in cast.items() if ratings}


def _load_stale(campaign: Campaign, among: Among) -> Iterator[LoadedCharacter]:
    for batch in in_batches(with_stale_summaries(characters_among(campaign, among))):
        yield from load_as_staff(campaign.characters.filter(pk__in=batch), None)


def _kept_secret_from(member: Member, ids: Collection[UUID]) -> Iterable[UUID]:
    """Staff know no secret of a character that they own, and nobody else knows any."""
    if not member.is_staff:
        return list(ids)
    own = member.campaign.characters.filter(owner=member.user_id).values_list("pk", flat=True)
    return [pk for pk in own if pk in ids]


def characters_among(campaign: Campaign, among: Among) -> QuerySet[Character]:
    return campaign.characters if among is None else campaign.characters.filter(pk__in=among)
