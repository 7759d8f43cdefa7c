from http import HTTPStatus
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.views.decorators.http import require_GET

from characters.games import character_games
from characters.http import Request
from characters.loading import get_access

# This tells the service worker that it may keep the page, and for whom.
READER_HEADER = "Play-Reader"


@login_required
@require_GET
def show_play_screen(request: Request, pk: UUID) -> HttpResponse:
    viewer = get_access(pk, request.user)
    screen = character_games()[viewer.character.ruleset.game].play_screen
    response = screen(request, viewer)
    if response.status_code == HTTPStatus.OK:
        response[READER_HEADER] = request.user.pk
    return response
