"""The demo's downtimes, played through the forms that players and staff use."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from campaigns.downtime import opening, results
from campaigns.downtime.games import downtime_game
from campaigns.downtime.releasing import ReleaseForm
from campaigns.models import Campaign
from campaigns.models.downtime import Downtime
from campaigns.models.news import News, Topic
from characters.http import valid_form
from characters.loading import load_character
from rulesapp.catalogue.fixture_files import read_fixture


def script_for(campaign: Campaign) -> Any:
    return read_fixture("demo/downtime")[campaign.engine.package]


def add_downtimes(campaign: Campaign, staff: User) -> None:
    """Add one that is released, after the game before the latest, and one that is open."""
    script = script_for(campaign)
    begun = [game for game in campaign.games.order_by("day") if game.has_begun]
    weeks, deadline = script.get("weeks", 0), opening.suggested_deadline(campaign)
    earlier = opening.open_downtime(campaign, begun[-2], closes_at=deadline, weeks=weeks)
    News.objects.filter(campaign=campaign, topic=Topic.DOWNTIME).delete()  # That is old news.
    _add_actions(earlier, script["released"], staff)
    _release(earlier, staff)
    campaign.news.exclude(topic=Topic.DECISION).update(is_read=True)  # That was last month.
    current = opening.open_downtime(campaign, begun[-1], closes_at=deadline, weeks=weeks)
    _add_actions(current, script["open"], staff)


def _add_actions(downtime: Downtime, script: list[dict[str, Any]], staff: User) -> None:
    campaign = downtime.campaign
    game = downtime_game(campaign.ruleset)
    for step in script:
        character = campaign.approved_characters.filter(owner__username=step["player"]).first()
        if character is None or character.owner is None:
            continue  # A small demo lacks some of the players.
        loaded = load_character(character.pk, character.owner)
        form = game.action_form(step, loaded=loaded, downtime=downtime, means_key=step["means"])
        action = valid_form(form).save()
        if draft := step.get("draft"):
            results.save_draft(load_character(character.pk, staff), action, **draft)
        if roll := step.get("roll"):
            loaded = load_character(character.pk, staff)
            valid_form(game.roll_form(roll, loaded=loaded, action=action)).save()


def _release(downtime: Downtime, staff: User) -> None:
    member = downtime.campaign.members.get(user=staff)
    preview = ReleaseForm({}, member=member, downtime=downtime)
    preview.full_clean()
    valid_form(
        ReleaseForm({"confirmed": preview.confirmation}, member=member, downtime=downtime)
    ).save()
    then = timezone.now() - timedelta(weeks=1)
    downtime.opened_at, downtime.closes_at = then - timedelta(weeks=3), then - timedelta(days=2)
    downtime.released_at = then
    downtime.save()
