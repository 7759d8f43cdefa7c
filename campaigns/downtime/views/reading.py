"""A downtime's page, as a player or as staff see it, and the list of past ones."""

from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET

from campaigns.access import member_of
from campaigns.downtime.actions import why_closed
from campaigns.downtime.reading import ShownAction, actions_for_players
from campaigns.downtime.spending import acting_characters, balances_of
from campaigns.downtime.views.overview import overview_page
from campaigns.models import Member
from campaigns.models.downtime import Downtime
from campaigns.pages import SLOW_POLL_MS, campaign_page
from characters.comments.threads import ShownComment, thread_about
from characters.forms import fingerprint
from characters.http import Request, has_seen, nothing_new
from characters.loading import Access, LoadedCharacter, with_comments, with_entries
from characters.models import Character
from rulesapp.engine.downtime import Balance

DOWNTIMES_SHOWN = 24


class Part(NamedTuple):
    """One character's part of a player's page."""

    character: Character
    may_act: bool
    balances: list[Balance]
    actions: list[tuple[ShownAction, tuple[ShownComment, ...]]]


@login_required
@require_GET
def show_downtime(request: Request, slug: str, downtime_id: UUID | None = None) -> HttpResponse:
    """With no id it shows the latest. Staff get a player's page by naming a character."""
    member = member_of(slug, request.user)
    downtimes = member.campaign.downtimes
    downtime = get_object_or_404(downtimes, pk=downtime_id) if downtime_id else downtimes.first()
    if downtime is None:
        return campaign_page(request, member, "campaigns/downtime/none.html")
    characters = member.campaign.characters.filter(owner=request.user)
    if member.is_staff:
        if not (named := _named_character(request)):
            return overview_page(request, member, downtime)
        kept = member.campaign.characters.filter(pk=named)
        characters = kept.filter(owner=request.user) | kept.filter(owner=None)
        if not characters.exists():
            return overview_page(request, member, downtime)
    return _players_page(request, member, downtime, characters)


@login_required
@require_GET
def list_downtimes(request: Request, slug: str) -> HttpResponse:
    member = member_of(slug, request.user)
    pages = Paginator(member.campaign.downtimes.all(), DOWNTIMES_SHOWN)
    page = pages.get_page(request.GET.get("page"))
    return campaign_page(request, member, "campaigns/downtime/list.html", page=page, address=None)


def _named_character(request: Request) -> UUID | None:
    try:
        return UUID(request.GET.get("character", ""))
    except ValueError:
        return None


def _players_page(
    request: Request, member: Member, downtime: Downtime, characters: QuerySet[Character]
) -> HttpResponse:
    viewers = [
        Access(character, request.user, as_staff=character.owner_id is None)
        for character in characters.select_related("ruleset").order_by("name")
    ]
    shown = actions_for_players([each.character.pk for each in viewers], downtime=downtime)
    state = (downtime.closes_at, downtime.is_open, downtime.released_at, downtime.weeks)
    revisions = [(each.character.revision, each.character.ruleset.version) for each in viewers]
    revision = fingerprint(repr((downtime.pk, state, shown, revisions)))
    if has_seen(request, revision):
        return nothing_new()
    acting = set(acting_characters(member.campaign).filter(pk__in=characters))
    has_acted = {action.character_id for action in shown}
    viewers = [v for v in viewers if v.character in acting or v.character.pk in has_acted]
    many = with_comments(with_entries(viewers))
    found = balances_of(many, downtime)
    parts = [_part(each, downtime, list(found[each.character.pk].values()), shown) for each in many]
    return campaign_page(
        request,
        member,
        "campaigns/downtime/player.html",
        downtime=downtime,
        earlier=member.campaign.downtimes.filter(opened_at__lt=downtime.opened_at).first(),
        parts=parts,
        revision=revision,
        poll_ms=SLOW_POLL_MS,
    )


def _part(
    loaded: LoadedCharacter, downtime: Downtime, balances: list[Balance], shown: list[ShownAction]
) -> Part:
    own = (action for action in shown if action.character_id == loaded.character.pk)
    actions = [(action, thread_about(loaded, action.id)) for action in own]
    return Part(loaded.character, not why_closed(loaded, downtime), balances, actions)
