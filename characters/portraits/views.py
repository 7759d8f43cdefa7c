from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_GET

from characters.http import Request
from characters.models import Character, Portrait
from characters.portraits.access import may_see_portrait
from characters.portraits.showing import Size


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
