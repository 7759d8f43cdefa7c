from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET

from characters.http import Request, has_seen, nothing_new, owner_has_seen
from characters.loading import get_access, with_entries
from characters.sheet.parts import sheet_parts
from characters.sheet.rules import rule_asked_for
from rulesapp.reference.views import render_reference
from rulesapp.rulebooks import rulebook_for


@login_required
@require_GET
def show_sheet(request: Request, pk: UUID) -> HttpResponse:
    if owner_has_seen(request, pk):
        return nothing_new()
    viewer = get_access(pk, request.user)
    if has_seen(request, viewer.revision):
        return nothing_new()
    # Staff ask for secrets on purpose, so that a sheet printed for the player never has them.
    with_secrets = viewer.has_staff_copy and "secrets" in request.GET
    [loaded] = with_entries([viewer])
    context = {
        "loaded": loaded,
        "character": viewer.character,
        "parts": sheet_parts(loaded, with_secrets=with_secrets),
        "with_secrets": with_secrets,
        "revision": viewer.revision,
        "rule": rule_asked_for(loaded, request.GET) if "entry" in request.GET else None,
    }
    if request.htmx.target == "panel":
        return render(request, "characters/sheet/sheet.html#panel", context)
    return render(request, "characters/sheet/sheet.html", context)


@login_required
@require_GET
def show_rules(request: Request, pk: UUID, section: str = "") -> HttpResponse:
    """The reference for this character's game, as its campaign plays it."""
    character = get_access(pk, request.user).character
    campaign = character.ruleset.name
    return render_reference(
        request,
        rulebook_for(character.ruleset),
        reverse("characters:rules", args=[pk]),
        section,
        heading=f"The rules of {campaign}" if campaign else "The rules",
        back=(character.name, character.get_absolute_url()),
    )
