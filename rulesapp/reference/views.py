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
    front_url: str,
    section: str = "",
    *,
    heading: str = "The rules",
    back: tuple[str, str] | None = None,
    games: Mapping[Engine, str] | None = None,
) -> HttpResponse:
    """`back` is a link's label and URL. `games` has the address of each game to switch to."""
    contents = contents_of(book)
    if section not in contents.sections:
        raise Http404
    query = tidy_line(request.GET.get("q", ""))[:LONGEST_QUERY]
    context: dict[str, Any] = {
        **contents.topic_context,
        "rules_url": front_url,
        "section_urls": {
            slug: _section_url(request, slug) if slug else front_url for slug in contents.sections
        },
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
        context["changed_articles"] = contents.changed_articles
    else:
        context["groups"] = contents.articles_by_heading(contents.sections[section]).items()
    return render(request, "rules/reference.html", context)


def _section_url(request: HttpRequest, slug: str) -> str:
    """Link by the route that led here, so that a campaign's reader stays in its rules."""
    match = request.resolver_match
    assert match is not None
    route = "rules:section" if match.view_name == "rules:index" else match.view_name
    return reverse(route, kwargs=match.kwargs | {"section": slug})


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
