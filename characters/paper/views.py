from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.utils.module_loading import import_string
from django.views.decorators.http import require_GET

from characters.http import Request
from characters.links import public_site
from characters.loading import get_access, load_character
from characters.paper import documents
from characters.paper.downloads import asked_size, pdf_response


@login_required
@require_GET
def character_pdf(request: Request, pk: UUID, layout: documents.Layout) -> HttpResponse:
    loaded = load_character(pk, request.user)
    with_secrets = loaded.has_staff_copy and "secrets" in request.GET
    site = public_site(request)
    player = import_string(settings.PLAYER_NAME)(loaded.character)
    document = documents.typeset_copy(
        loaded, layout, asked_size(request), site=site, player=player, with_secrets=with_secrets
    )
    kind = f"staff {layout}" if with_secrets else layout
    return pdf_response(document.pdf, of=loaded.character.name, kind=kind)


@login_required
@require_GET
def blank_pdf(request: Request, pk: UUID) -> HttpResponse:
    """The blank follows the rules that this character plays under."""
    ruleset = get_access(pk, request.user).character.ruleset
    document = documents.typeset_blank(ruleset, asked_size(request))
    return pdf_response(document.pdf, of=ruleset.name, kind="blank sheet")
