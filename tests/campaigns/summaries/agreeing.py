"""Compares what the summaries say with what the entries say."""

from campaigns.models.summaries import RatingRow
from campaigns.summaries import making, reading
from characters.loading import load_as_staff


def assert_summaries_agree(campaign):
    member = campaign.members.get(user=campaign.spinner)
    cast = {each.character.pk: each for each in load_as_staff(campaign.characters, None)}
    values = {pk: [value(each) for value in making.VALUES.values()] for pk, each in cast.items()}
    assert reading.summary_rows(campaign, list(making.VALUES)) == values
    ratings = {pk: making.work_out_ratings(each) for pk, each in cast.items()}
    keys = {rating.key for each in ratings.values() for rating in each}
    keys.update(RatingRow.objects.values_list("key", flat=True))
    assert reading.ratings_by_character(member, keys) == ratings


def stale_names(campaign):
    return sorted(making.with_stale_summaries(campaign.characters).values_list("name", flat=True))
