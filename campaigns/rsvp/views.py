"""Saying whether one is coming, and the staff's list of the answers."""

from collections import Counter
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, revision_of_characters, staff_of
from campaigns.name_search import find_by_name
from campaigns.nights.views.schedule import game_of
from campaigns.pages import campaign_page
from campaigns.rsvp import answers
from campaigns.rsvp.forms import AnswerForm
from campaigns.slips.players import Players
from campaigns.team.recording import add_to_log_line
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
    search_text,
)
from rulesapp.engine.problems import Refused
from rulesapp.text.names import fold_name

PER_PAGE = 20
SHOWN = {"coming": [True], "away": [False], "silent": [None]}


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
        add_to_log_line(request, character=character)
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
    wanted = [each for each in everyone if each.coming in SHOWN.get(show, [True, False, None])]
    counts = Counter(each.coming for each in everyone)
    pages = Paginator(find_by_name(wanted, name, answers.Answer.names), PER_PAGE)
    return campaign_page(
        request,
        member,
        "campaigns/rsvp/answers.html",
        game=game,
        revision=revision,
        sought=name,
        show=show,
        address={"name": name, "show": show},
        page=pages.get_page(request.GET.get("page")),
        counts={key: counts[coming] for key, [coming] in SHOWN.items()},
    )
