"""The rules reference."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulesapp.engine.protocol import Engine, Rulebook
from rulesapp.games import all_engines, engine_of, guide_to
from rulesapp.models import Ruleset
from rulesapp.reference.contents import DIFFERENCES, contents_of
from rulesapp.registry import FIRST_GAME
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.names import tidy_line

LONGEST_QUERY = 100
MOST_HITS = 40


@require_safe
def standard_rules(request: HttpRequest, game: str = FIRST_GAME, section: str = "") -> HttpResponse:
    games = {engine: _reference_url(engine.key) for engine in all_engines()}
    return render_reference(
        request, _standard_rulebook(game), _reference_url(game), section, games=games
    )


def render_reference(
    request: HttpRequest,
    book: Rulebook,
    base_url: str,
    section: str = "",
    *,
    heading: str = "The rules",
    back: tuple[str, str] | None = None,
    games: Mapping[Engine, str] | None = None,
) -> HttpResponse:
    """Route both `base_url` and `base_url<section>/` here. `back` is a link's label and URL, and
    `games` has the address of each game that the reader can switch to."""
    contents = contents_of(book)
    if section not in contents.sections:
        raise Http404
    query = tidy_line(request.GET.get("q", ""))[:LONGEST_QUERY]
    context: dict[str, Any] = {
        "rules_url": base_url,
        "heading": heading,
        "back": back,
        "engine": engine_of(book.game),
        "guide": guide_to(book.game),
        "games": games,
        "sections": contents.sections.values(),
        "section": contents.sections[section],
        "query": query,
        "longest_query": LONGEST_QUERY,
    }
    if query:
        hits = contents.search(query)
        context |= {"hits": hits[:MOST_HITS], "found": len(hits)}
        if not hits:
            context["nearest"] = contents.nearest_name(query)
            context["elsewhere"] = list(_matches_in_other_games(query, games or {}))
    elif section == DIFFERENCES.slug:
        context["different"] = contents.different
    else:
        context["groups"] = contents.groups(contents.sections[section]).items()
    return render(request, "rules/reference.html", context)


def _matches_in_other_games(
    query: str, games: Mapping[Engine, str]
) -> Iterator[tuple[Engine, str, int]]:
    for engine, address in games.items():
        if hits := contents_of(_standard_rulebook(engine.key)).search(query):
            yield engine, address, len(hits)


def _standard_rulebook(game: str) -> Rulebook:
    return rulebook_for(Ruleset.standard_one(game))


def _reference_url(game: str) -> str:
    return reverse("rules:index") if game == FIRST_GAME else reverse("rules:game", args=[game])
