"""Sending a rumour fixes who has it. Lock the campaign first."""

from campaigns.models.news import News, Topic
from campaigns.models.rumours import Rumour
from campaigns.news.telling import save_news
from campaigns.rumours.audiences import Recipient, reachable_characters
from rulesapp.engine.problems import Refused


def send_rumour(rumour: Rumour, recipients: list[Recipient]) -> None:
    campaign = rumour.campaign
    # The audience was worked out before the lock was taken.
    characters = set(reachable_characters(campaign).order_by().values_list("pk", flat=True))
    members = set(campaign.members.values_list("user", flat=True))
    if not all(
        each.character_id in characters if each.character_id else each.user_id in members
        for each in recipients
    ):
        raise Refused("changed", "Someone has just left play. Look again at who would get it.")
    rumour.save()
    save_news(
        News(
            campaign_id=campaign.pk,
            topic=Topic.RUMOUR,
            rumour_id=rumour.pk,
            character_id=each.character_id,
            user_id=None if each.character_id else each.user_id,
            is_read=each.user_id is not None and each.user_id == rumour.author_id,
        )
        for each in recipients
    )
