"""All that a campaign keeps besides its characters and rules, for its last member to take away.

Unlike the other exports, this holds the secrets.
"""

from dataclasses import replace
from typing import Any

from django.db.models import F, Q, QuerySet

from campaigns.downtime.records import downtime_tables
from campaigns.exports.rows import history_rows
from campaigns.memorial.endings import ending_rows
from campaigns.models import Campaign, Member
from campaigns.models.nights import AttendanceAward, CheckIn
from campaigns.news.records import news_rows, rumour_rows
from campaigns.notes.records import note_tables
from campaigns.rsvp.records import answer_rows
from characters.loading import load_as_staff
from characters.models import Comment, EntryRow
from characters.models.comment import StaffNotice
from characters.models.play import Calendar
from rulesapp.engine.builds import Source


def campaign_records(member: Member) -> dict[str, Any]:
    campaign = member.campaign
    headings, *history = history_rows(member)
    return {
        "name": campaign.name,
        "description": campaign.description,
        "time_zone": campaign.ruleset.time_zone,
        **{name: list(rows) for name, rows in record_tables(campaign).items()},
        "secrets": _secret_rows(campaign),
        "xp": [dict(zip(headings, row, strict=True)) for row in history],
    }


def record_tables(campaign: Campaign) -> dict[str, QuerySet[Any, Any]]:
    about, by, day = F("character__name"), F("author__username"), F("game__day")
    of_its_games = {"game__campaign": campaign}
    return {
        "members": campaign.members.values("name", "role"),
        "removed_members": campaign.removals.values("name"),
        **note_tables(campaign),
        "notices": StaffNotice.objects.filter(ruleset=campaign.ruleset).values(
            "text", "made_at", character_name=about
        ),
        "comments": comment_rows(Comment.objects.filter(ruleset=campaign.ruleset)),
        "rumours": rumour_rows(campaign),
        "news": news_rows(campaign),
        "games": campaign.games.order_by("day").values(
            "day", "starts", "title", "place", "notes", "cancelled"
        ),
        "coming": answer_rows(Q(**of_its_games)),
        "check_ins": CheckIn.objects.filter(**of_its_games).values(day=day, character_name=about),
        "awards": campaign.awards.values("reason", "dated", "made_at", game_day=day, by=by),
        "awards_for_games": AttendanceAward.objects.filter(**of_its_games).values(
            day=day, character_name=about, xp=-F("entry__paid")
        ),
        **downtime_tables(campaign),
        "changes_of_rules": campaign.rule_changes.values(
            "title", "why", "differences", "made_at", by=by
        ),
        "memorial": ending_rows(campaign.endings.all()),
        "taken_at_the_desk": campaign.dossiers.exclude(taken_by=None).values(
            "taken_until", character_name=about, by=F("taken_by__name")
        ),
        "staff_log": campaign.staff_actions.values(
            "words",
            "detail",
            "made_at",
            character_name=about,
            player_name=F("player__username"),
            by=by,
        ),
        "password_links": campaign.password_links.values(
            "made_at", "used_at", player_name=F("user__username"), by=by
        ),
        "imports": campaign.imports.values(
            "made_at", by=by, character_name=F("rows__name_in_file")
        ),
        "slips": campaign.slips.values("player_name", character_name=about),
        "audits": campaign.audits.values(
            "broken_rules", "least_xp", "unspent_xp", "earned_xp", "made_at", character_name=about
        ),
        "pauses_of_income": campaign.income_pauses.values("began", "ended"),
        "scenes": campaign.scenes.values("name", character_name=F("cast__name")),
        "calendar": Calendar.objects.filter(ruleset=campaign.ruleset).values("day"),
    }


def comment_rows(comments: QuerySet[Comment]) -> QuerySet[Any, Any]:
    return comments.values(
        "about", "text", "made_at", character_name=F("character__name"), by=F("author__username")
    )


def _secret_rows(campaign: Campaign) -> list[dict[str, str]]:
    with_secrets = EntryRow.objects.filter(hidden_in=campaign.ruleset).values("character")
    # With no user, the secrets of the member's own character are loaded too.
    # An entry that is marked secret would be described as one that has been revealed.
    return [
        {
            "character_name": loaded.character.name,
            "secret": loaded.engine.wording.describe_entry(
                loaded.book, replace(entry, source=Source.CHOSEN)
            ),
            "note": entry.note,
            "reason": entry.reason,
        }
        for loaded in load_as_staff(campaign.characters.filter(pk__in=with_secrets), None)
        for entry in loaded.hidden
    ]
