"""Opening a downtime and moving its deadline. Call these with the campaign locked."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.urls import reverse
from django.utils import dateformat, timezone

from campaigns.downtime.games import downtime_game
from campaigns.downtime.reading import actions_for_staff
from campaigns.downtime.spending import acting_characters, current_downtime
from campaigns.models import Campaign, Member
from campaigns.models.downtime import Downtime
from campaigns.models.news import Topic
from campaigns.models.nights import GameNight
from campaigns.news.telling import Tiding, tell_players
from characters.forms import OverwritingForm
from rulesapp.engine.problems import Refused
from rulesapp.text.phrasing import count_in_words

# Staff get this long to write the results, unless that is over half the time to the next game.
DAYS_TO_ANSWER = 7
# These are for a campaign that has no next game yet.
USUAL_DAYS_OPEN = 14
USUAL_WEEKS = 4
END_OF_DAY = time(23, 59)
LONGEST_OPEN = timedelta(days=366)
MOST_WEEKS = 52


class DeadlineForm(OverwritingForm):
    """With no downtime it opens one, and with a downtime it moves the deadline."""

    CHANGED_ELSEWHERE = "Someone else has just changed the deadline. Reload to see theirs."

    closes_at = forms.DateTimeField(
        label="Actions are due by",
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )

    def __init__(self, data: Any, *, campaign: Campaign, downtime: Downtime | None = None) -> None:
        super().__init__(data, stored={"closes_at": downtime.closes_at} if downtime else {})
        self.campaign, self.downtime = campaign, downtime
        self.fields["closes_at"].help_text = f"This is the time in {campaign.ruleset.zone}."
        if downtime is None:
            self.fields["closes_at"].initial = suggested_deadline(campaign)
        if downtime_game(campaign.ruleset).has_weeks:
            self.fields["weeks"] = forms.IntegerField(
                label="Weeks of training", min_value=1, max_value=MOST_WEEKS, initial=USUAL_WEEKS
            )
            if downtime:
                self.initial["weeks"] = downtime.weeks

    def clean_closes_at(self) -> datetime:
        closes_at: datetime = self.cleaned_data["closes_at"]
        if closes_at <= timezone.now():
            raise forms.ValidationError("That time has passed. Choose a later one.", code="past")
        if closes_at > timezone.now() + LONGEST_OPEN:
            raise forms.ValidationError("Choose a time within a year.", code="far")
        return closes_at

    def clean(self) -> None:
        if self.downtime and not self.errors:
            super().clean()

    def save(self) -> Downtime:
        closes_at, weeks = self.cleaned_data["closes_at"], self.cleaned_data.get("weeks", 0)
        if self.downtime is None:
            game = game_awaiting_downtime(self.campaign)
            return open_downtime(self.campaign, game, closes_at=closes_at, weeks=weeks)
        downtime, has_moved = self.downtime, closes_at != self.downtime.closes_at
        _refuse_if_released(downtime)
        downtime.closes_at, downtime.weeks = closes_at, weeks
        downtime.save(update_fields=["closes_at", "weeks"])
        if has_moved:
            _tell_the_cast(downtime, f"now closes on {downtime.deadline_in_words}")
        return downtime


def open_downtime(
    campaign: Campaign, game: GameNight | None, *, closes_at: datetime, weeks: int = 0
) -> Downtime:
    if earlier := current_downtime(campaign):
        raise Refused("not-released", f"“{earlier}” has yet to be released. Release that first.")
    title = _title(campaign, game)
    downtime = campaign.downtimes.create(game=game, title=title, closes_at=closes_at, weeks=weeks)
    _tell_the_cast(downtime, f"is open until {downtime.deadline_in_words}")
    return downtime


def close_now(downtime: Downtime) -> None:
    _refuse_if_released(downtime)
    if downtime.is_open:
        downtime.closes_at = timezone.now()
        downtime.save(update_fields=["closes_at"])
        _tell_the_cast(downtime, "has closed early")


def game_awaiting_downtime(campaign: Campaign) -> GameNight | None:
    """Return the latest game that has begun, unless a downtime has followed it."""
    game = campaign.games.latest_begun()
    return game if game and not game.downtimes.exists() else None


def suggested_deadline(campaign: Campaign) -> datetime:
    today = campaign.ruleset.today()
    coming = campaign.games.filter(cancelled=False, day__gt=today).order_by("day").first()
    days = USUAL_DAYS_OPEN
    if coming:
        until_game = min((coming.day - today).days, LONGEST_OPEN.days - 1)
        days = max(until_game - DAYS_TO_ANSWER, until_game // 2)
    return datetime.combine(today + timedelta(days=days), END_OF_DAY, campaign.ruleset.zone)


def next_step(member: Member) -> tuple[str, str] | None:
    """Return what this member of staff could do next about downtime, and the path to do it at."""
    campaign = member.campaign
    waiting = actions_for_staff(member).filter(released_at=None)
    if first := waiting.filter(is_answered=False).select_related("downtime__campaign").first():
        count = count_in_words(waiting.filter(is_answered=False).count(), "downtime action")
        return f"Answer {count}", first.downtime.get_absolute_url()
    downtime = current_downtime(campaign)
    late = waiting.exclude(downtime__released_at=None).values_list("downtime", flat=True).first()
    if due := late or (downtime and not downtime.is_open and downtime.pk):
        path = reverse("campaigns:release_downtime", args=[campaign.slug, due])
        return "Release the downtime's results", path
    if downtime is None and game_awaiting_downtime(campaign):
        return "Open a downtime", reverse("campaigns:open_downtime", args=[campaign.slug])
    return None


def _title(campaign: Campaign, game: GameNight | None) -> str:
    if game is None:
        return f"Downtime from {_day_in_words(campaign.ruleset.today())}"
    return f"Downtime after {game.title or f'the game of {_day_in_words(game.day)}'}"


def _day_in_words(day: date) -> str:
    return dateformat.format(day, "j F Y")


def _refuse_if_released(downtime: Downtime) -> None:
    if downtime.released_at:
        raise Refused("released", "The results have been released, so the deadline stays.")


def _tell_the_cast(downtime: Downtime, words: str) -> None:
    link = downtime.url_for_player
    tell_players(
        Tiding(each, Topic.DOWNTIME, f"Downtime for {each.name} {words}.", link(each.pk))
        for each in acting_characters(downtime.campaign).only("name", "ruleset")
    )
