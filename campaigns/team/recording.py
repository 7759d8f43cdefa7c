"""Records every request in which staff write anything, so that no view has to remember to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from campaigns.models import Member, Role, StaffAction
from campaigns.team.wording import UNLISTED, UNLISTED_FOR_CHARACTER, WORDINGS, Wording
from characters.http import Handler
from characters.models import Character, EntryRow, Receipt
from characters.models.jobs import Job
from characters.sending.receipts import BEFORE_COMMIT

# Taps of one kind within this time share a line.
ONE_SITTING = timedelta(minutes=10)
# `request.META` holds what a view adds to its line under this name.
ADDED = "hitchpost.added_to_log"
# Writing to these, or to a job's files, changes nothing in a campaign.
BOOKKEEPING = tuple(f'"{model._meta.db_table}' for model in (Receipt, Job, DBTaskResult))
KEPT_FROM = "hitchpost.log_line_kept_from"


def add_to_log_line(request: HttpRequest, **fields: object) -> None:
    """Say what the address does not: a `detail`, or the `character` or `player` concerned."""
    request.META[ADDED] = fields


def keep_log_line_from(request: HttpRequest, users: set[int]) -> None:
    request.META[KEPT_FROM] = users


def respond_and_record(request: HttpRequest, get_response: Handler) -> HttpResponse:
    if request.method != "POST" or not request.user.is_authenticated:
        return get_response(request)
    try:
        route = resolve(request.path_info)
    except Resolver404:
        return get_response(request)
    # These are read first, since the view may change a role or a character's player.
    wording = _wording_of(route)
    line = wording and _begin_line(request, route, wording)
    if not (wording and line):
        return get_response(request)

    def record(response: HttpResponse) -> None:
        if writes and response.status_code < HTTPStatus.BAD_REQUEST:
            for name, value in request.META.get(ADDED, {}).items():
                setattr(line, name, value)
            _save_lines(line, wording, request.POST.getlist(wording.characters_in))
            if users := request.META.get(KEPT_FROM):
                line.kept_from.set(users)

    # A view that runs its own transaction then commits the line together with its change.
    request.META[BEFORE_COMMIT] = record
    with _watching_writes() as writes:
        response = get_response(request)
    if request.META.pop(BEFORE_COMMIT, None):
        record(response)
    return response


def _wording_of(route: ResolverMatch) -> Wording | None:
    unlisted = UNLISTED_FOR_CHARACTER if "pk" in route.kwargs else UNLISTED
    return WORDINGS.get(route.view_name, unlisted)


def _begin_line(request: HttpRequest, route: ResolverMatch, wording: Wording) -> StaffAction | None:
    """Return an unsaved line, or None if the user is not acting as staff or as a Door."""
    named = route.kwargs
    team = Member.objects.filter(user=request.user.pk).exclude(role=Role.PLAYER)
    if "slug" in named:
        team = team.filter(campaign__slug=named["slug"])
    elif "pk" in named:
        team = team.filter(campaign__ruleset__characters=named["pk"])
    else:
        return None
    # Nearly every request is a player's, and asking only whether there is a row costs half as much.
    if not (team.exists() and (member := team.select_related("campaign").first())):
        return None
    campaign = member.campaign
    line = StaffAction(campaign=campaign, author_id=member.user_id, is_secret=wording.is_secret)
    line.words = wording.words_for(request.POST.dict() | named)
    if "pk" in named and (character := campaign.characters.filter(pk=named["pk"]).first()):
        _point_at(line, character)
    if "member_id" in named and (other := campaign.members.filter(pk=named["member_id"]).first()):
        line.player_id = other.user_id
    if "game_id" in named:
        line.detail = str(campaign.games.filter(pk=named["game_id"]).first() or "")
    is_playing = (wording.is_for_players and line.words == wording.words) or not member.is_staff
    return None if line.touched_own_character and is_playing else line


def _point_at(line: StaffAction, character: Character) -> None:
    line.character, line.player_id = character, character.owner_id
    line.touched_own_character = character.owner_id == line.author_id


@contextmanager
def _watching_writes() -> Iterator[list[str]]:
    """Collect the statements that write. A preview or a form with errors has none."""
    writes = []

    def note(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and not any(
            table in sql for table in BOOKKEEPING
        ):
            writes.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        yield writes


def _save_lines(line: StaffAction, wording: Wording, character_ids: list[str]) -> None:
    began, line.made_at = line.made_at, timezone.now()
    if line.character:
        # The view may have deleted it, as calling off a rebuild does.
        line.character = Character.objects.filter(pk=line.character.pk).first()
    if wording.repeats and line.words == wording.words and _is_repeat(line):
        return
    if wording.characters_in:
        for character in line.campaign.characters.filter(pk__in=character_ids):
            line.pk = None
            _point_at(line, character)
            line.save()
        return
    own = line.campaign.characters.filter(owner=line.author_id)
    given = EntryRow.objects.filter(character__in=own, author=line.author_id, made_at__gte=began)
    line.touched_own_character |= given.exists()
    line.save()


def _is_repeat(line: StaffAction) -> bool:
    return line.campaign.staff_actions.filter(
        author=line.author_id,
        words=line.words,
        character=line.character,
        made_at__gt=line.made_at - ONE_SITTING,
    ).exists()
