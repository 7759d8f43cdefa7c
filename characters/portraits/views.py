from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_GET

from characters.http import Request, post_action, saved_response
from characters.lifecycle.changes import require_keeper
from characters.loading import editing_character, get_access
from characters.models import Character, Portrait
from characters.portraits.access import may_see_portrait
from characters.portraits.pictures import MOST_BYTES, Picture, UnusablePicture, read_picture
from characters.portraits.showing import Size
from characters.portraits.storing import save_portrait
from characters.saving import save_character
from characters.sending.receipts import outside_the_transaction, run_once
from rulesapp.engine.problems import Refused

TAKEN_DOWN = "I have removed the portrait. You can choose another, on the Concept step."


@login_required
@require_GET
def show_portrait(request: Request, pk: UUID, size: Size) -> HttpResponse:
    character = get_object_or_404(Character, pk=pk)
    if not may_see_portrait(request.user, character, size):
        raise Http404
    jpeg = getattr(get_object_or_404(Portrait.objects.only(size), pk=pk), size)
    etag = f'"{character.portrait_version}"'
    # A browser may keep its copy, but must ask before each use, and so is checked each time.
    headers = {"ETag": etag, "Cache-Control": "private, no-cache"}
    response = HttpResponse(jpeg, content_type="image/jpeg", headers=headers)
    return get_conditional_response(request, etag=etag, response=response) or response


@outside_the_transaction
@post_action
def set_portrait(request: Request, pk: UUID) -> HttpResponse:
    require_keeper(get_access(pk, request.user))
    if "portrait" not in request.FILES:
        raise Refused("invalid", "Choose a picture.")
    try:
        picture = read_picture(request.FILES.getlist("portrait")[0].read(MOST_BYTES + 1))
    except UnusablePicture as error:
        raise Refused("invalid", str(error)) from None
    return run_once(request, lambda: _save_as_keeper(request, pk, picture))


@post_action
def remove_portrait(request: Request, pk: UUID) -> HttpResponse:
    """Staff may take down a player's portrait, and the player is told. They cannot put one up."""
    with editing_character(pk, request.user) as loaded:
        character = loaded.character
        is_news = character.portrait_version and not loaded.is_keeper
        without = save_portrait(loaded, None)
        if is_news:
            # `add_comment` would count this as the answer to the player's open questions.
            character.comments.create(
                ruleset=character.ruleset, author=request.user, from_staff=True, text=TAKEN_DOWN
            )
            save_character(without, has_news=True)
    return saved_response()


def _save_as_keeper(request: Request, pk: UUID, picture: Picture) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        require_keeper(loaded)
        save_portrait(loaded, picture)
    return saved_response()
