"""One of staff can take all that waits on a character, so that two of them don't answer it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from campaigns.access import reviewing_character, viewers_membership
from campaigns.models import STAFF_ROLES, Campaign, Member
from campaigns.review.queue import desk_queue
from characters.forms import fingerprint
from characters.http import Request, Unconfirmed
from characters.loading import LoadedCharacter
from characters.models import Character
from rulesapp.engine.problems import Refused

LAPSES_AFTER = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Taken:
    member_id: int
    name: str
    until: datetime
    by_viewer: bool


def taken_characters(member: Member) -> dict[UUID, Taken]:
    """Leave out the member's own, which may have been taken for the sake of a secret."""
    dossiers = member.campaign.dossiers.filter(
        taken_until__gt=timezone.now(), taken_by__role__in=STAFF_ROLES
    ).exclude(character__owner=member.user_id)
    rows = dossiers.values_list("character", "taken_by", "taken_by__name", "taken_until")
    return {pk: Taken(by, name, until, by == member.pk) for pk, by, name, until in rows if until}


def revision_with_takes(revision: str, taken: dict[UUID, Taken]) -> str:
    """Nothing is written when a take lapses, so a poll has to compare the takes themselves."""
    return f"{revision}-{fingerprint(repr(sorted(taken.items())))}" if taken else revision


def take(member: Member, character: Character, *, over_from: str) -> None:
    """Call it with the campaign locked. `over_from` is the id of whoever was shown to have it."""
    if character.pk not in desk_queue(member):
        raise Refused("decided", f"Nothing waits on {character.name} any more.")
    _check_not_anothers(taken_characters(member).get(character.pk), character, over_from)
    _keep_for(member, character)


def let_go(member: Member, character: Character) -> None:
    mine = member.campaign.dossiers.filter(character=character, taken_by=member)
    mine.update(taken_by=None, taken_until=None)


@contextmanager
def answering_character(request: Request, pk: UUID) -> Iterator[tuple[Campaign, LoadedCharacter]]:
    """Work like `reviewing_character`, but refuse while someone else has taken the character.

    An answer renews a take, and the last answer ends it.
    """
    with reviewing_character(pk, request.user) as (campaign, loaded):
        member = viewers_membership(loaded)
        taken = taken_characters(member).get(pk)
        _check_not_anothers(taken, loaded.character, request.POST.get("over_from", ""))
        yield campaign, loaded
        if taken:
            _keep_for(member, loaded.character)
            if pk not in desk_queue(member):
                let_go(member, loaded.character)


def _check_not_anothers(taken: Taken | None, character: Character, over_from: str) -> None:
    if taken and not taken.by_viewer and over_from != str(taken.member_id):
        message = f"{taken.name} has taken {character.name}, and may be answering just now."
        raise Unconfirmed(message, ("Take it over and go on", {"over_from": taken.member_id}))


def _keep_for(member: Member, character: Character) -> None:
    until = timezone.now() + LAPSES_AFTER
    member.campaign.dossiers.update_or_create(
        character=character, defaults={"taken_by": member, "taken_until": until}
    )
