"""The forgiving search, for a play screen whose own plain matching has found nothing."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_GET

from characters.http import Request, search_text
from characters.loading import get_access
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.search import search_with_details


@login_required
@require_GET
def find_names(request: Request, pk: UUID) -> HttpResponse:
    """Answer with the names that the query may mean, best first, such as "Guns: Pistol"."""
    catalogue = rulebook_for(get_access(pk, request.user).character.ruleset).catalogue
    query = search_text(request, "q")
    found = search_with_details(catalogue, catalogue.entries, query) if query else []
    return JsonResponse({"names": [name for match in found for name in match.names]})
