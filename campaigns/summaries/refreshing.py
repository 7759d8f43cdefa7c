"""Stores fresh summaries. Only the background worker does so, a few characters at a time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from uuid import UUID

from django.db import transaction
from django.db.models import F

from campaigns.models import Campaign
from campaigns.models.summaries import RatingRow, Summary
from campaigns.roster.traits import Rating
from campaigns.summaries import making
from characters.loading import LoadedCharacter, load_as_staff
from characters.models import Character

# This takes about a second, after which the worker turns to its other duties.
BATCHES_IN_A_TURN = 10
REWRITTEN = ["campaign", "staff_revision", "rules_version", "source_digest", *making.VALUES]


def refresh_some_summaries() -> bool:
    """Return whether more are waiting. They are taken at random, so that no campaign hogs it."""
    left_behind = Summary.objects.exclude(campaign__ruleset=F("character__ruleset"))
    if left_behind.exists():
        left_behind.delete()
    stale = making.with_stale_summaries(Character.objects.filter(ruleset__campaign__isnull=False))
    batches = making.in_batches(stale.order_by("?"))
    for batch in islice(batches, BATCHES_IN_A_TURN):
        _refresh(batch)
    return next(batches, None) is not None


def refresh_all_summaries() -> None:
    while refresh_some_summaries():
        pass


def _refresh(ids: Sequence[UUID]) -> None:
    """A change made meanwhile moves a revision on, and so leaves the new summary stale."""
    cast = load_as_staff(Character.objects.filter(pk__in=ids), None)
    rulesets = {loaded.character.ruleset_id for loaded in cast}
    campaigns = dict(Campaign.objects.filter(ruleset__in=rulesets).values_list("ruleset", "pk"))
    cast = [loaded for loaded in cast if loaded.character.ruleset_id in campaigns]
    summaries = [_summary_of(each, campaigns[each.character.ruleset_id]) for each in cast]
    ratings = {loaded.character.pk: making.work_out_ratings(loaded) for loaded in cast}
    with transaction.atomic():
        # The lock keeps out a second worker and a deletion. A busy character waits for next time.
        free = Character.objects.select_for_update(skip_locked=True, no_key=True)
        locked = set(
            free.filter(pk__in=ratings, ruleset__in=campaigns).values_list("pk", flat=True)
        )
        Summary.objects.bulk_create(
            [summary for summary in summaries if summary.pk in locked],
            update_conflicts=True,
            unique_fields=["character"],
            update_fields=REWRITTEN,
        )
        _store_ratings({pk: ratings[pk] for pk in locked})


def _summary_of(loaded: LoadedCharacter, campaign_id: UUID) -> Summary:
    character = loaded.character
    return Summary(
        character_id=character.pk,
        campaign_id=campaign_id,
        staff_revision=character.staff_revision,
        rules_version=character.ruleset.version,
        source_digest=making.source_digest(),
        **{field: work_out(loaded) for field, work_out in making.VALUES.items()},
    )


def _store_ratings(ratings: Mapping[UUID, list[Rating]]) -> None:
    """A change moves few ratings, so only those that differ are written."""
    missing = Counter((pk, rating) for pk, own in ratings.items() for rating in own)
    outdated = []
    rows = RatingRow.objects.filter(summary__in=ratings)
    for row_id, pk, *values in rows.values_list("pk", "summary", *Rating._fields):
        if missing[stored := (pk, Rating(*values))]:
            missing[stored] -= 1
        else:
            outdated.append(row_id)
    RatingRow.objects.filter(pk__in=outdated).delete()
    RatingRow.objects.bulk_create(
        RatingRow(summary_id=pk, **rating._asdict()) for pk, rating in missing.elements()
    )
