"""Answers as rows, for an account's and a campaign's downloads."""

from typing import Any

from django.db.models import F, Q, QuerySet

from campaigns.models.rsvp import Rsvp


def answer_rows(which: Q) -> QuerySet[Any, Any]:
    return Rsvp.objects.filter(which).values(
        "day",
        "coming",
        "made_at",
        campaign_name=F("game__campaign__ruleset__name"),
        player_name=F("member__name"),
        character_name=F("character__name"),
    )
