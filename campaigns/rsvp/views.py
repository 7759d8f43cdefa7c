"""Saying whether one is coming, and the staff's list of the answers."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, revision_of_characters, staff_of
from campaigns.nights.views.schedule import game_of
from campaigns.pages import campaign_page
from campaigns.rsvp import answers
from campaigns.rsvp.cues import characters_with_cues, cues_by_character
from campaigns.rsvp.forms import AnswerForm
from campaigns.slips.players import Players
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
    search_text,
)
from characters.jobs.long_requests import takes_long
from rulesapp.engine.problems import Refused
from rulesapp.text.name_search import find_by_name
from rulesapp.text.names import fold_name

PER_PAGE = 12
SHOWN = {"coming": True, "away": False, "silent": None}


@post_action
def answer_for_oneself(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user, staff=False) as member:
        game = game_of(member, game_id)
        data = cleaned_or_refused(AnswerForm(request.POST, game=game))
        before = answers.own_answer(game, member)
        answers.record_answer(game, before, coming=data["coming"], character=data["character"])
    return saved_response()


@post_action
def answer_for_a_player(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        game, players = game_of(member, game_id), Players(member.campaign)
        data = cleaned_or_refused(AnswerForm(request.POST, game=game))
        character = get_object_or_404(member.campaign.characters, pk=data["character"])
        if (player := players.player_of(character)) is None:
            raise Refused("no-player", f"{character.name} has no player to answer for.")
        before = answers.answers_by_player(game, players)[player.key]
        answers.record_answer(game, before, coming=data["coming"], character=character.pk)
    return saved_response()


@login_required
@require_GET
def list_answers(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    game = game_of(member, game_id)
    revision = f"{game.revision}-{revision_of_characters(member)}"
    if has_seen(request, revision):
        return nothing_new()
    found = answers.answers_by_player(game, Players(member.campaign)).values()
    # Nobody waits for an answer from a member who has no character.
    everyone = [each for each in found if each.characters or each.coming is not None]
    everyone.sort(key=lambda each: fold_name(each.player.name))
    name, show = search_text(request, "name"), request.GET.get("show", "")
    coming = {each.brings for each in everyone if each.brings}
    with_cues = characters_with_cues(member, coming)
    lists = {
        key: [each for each in everyone if each.coming is said] for key, said in SHOWN.items()
    } | {key: [each for each in everyone if each.brings in ids] for key, ids in with_cues.items()}
    wanted = lists.get(show, everyone)
    page = Paginator(find_by_name(wanted, name, answers.Answer.names), PER_PAGE).get_page(
        request.GET.get("page")
    )
    has_cues = set().union(*with_cues.values())
    cues = cues_by_character(member, has_cues & {each.brings for each in page if each.brings})
    return campaign_page(
        request,
        member,
        "campaigns/rsvp/answers.html",
        game=game,
        revision=revision,
        sought=name,
        show=show,
        address=QueryDict(urlencode({"name": name, "show": show})),
        page=page,
        rows=[(each, cues.get(each.brings, []) if each.brings else []) for each in page],
        counts={key: len(listed) for key, listed in lists.items()},
        crib_takes_long=takes_long(member.campaign.characters.filter(pk__in=coming)),
        size=request.session.get("paper_size", ""),
    )
