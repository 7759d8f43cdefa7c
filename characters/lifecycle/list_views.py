"""A player's own characters: the list, and starting one."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from characters.http import Request, search_text
from characters.lifecycle.starting import StartForm, builder_url
from rulesapp.games import all_engines
from rulesapp.models import Ruleset
from rulesapp.registry import FIRST_GAME


@login_required
@require_GET
def my_characters(request: Request) -> HttpResponse:
    characters = list(request.user.characters.select_related("ruleset").order_by("-created_at"))
    context = {
        "characters": [character for character in characters if not character.archived],
        "archived": [character for character in characters if character.archived],
    }
    return render(request, "characters/lifecycle/list.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def new_character(request: Request) -> HttpResponse:
    ruleset = get_object_or_404(
        Ruleset, standard=True, game=search_text(request, "game") or FIRST_GAME
    )
    form = StartForm(request.POST or None, ruleset=ruleset)
    if form.is_valid():
        return redirect(builder_url(form.save(by=request.user, owner=request.user)))
    return render(request, "characters/lifecycle/new.html", {"form": form, "games": all_engines()})
