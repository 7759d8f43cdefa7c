"""The rules reference."""

from typing import Any, cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulesapp.engine import Rulebook
from rulesapp.models import Ruleset
from rulesapp.names import tidy
from rulesapp.reference.contents import contents_of
from rulesapp.rulebooks import rulebook_for

LONGEST_QUERY = 100
MOST_HITS = 40


@require_safe
def standard_rules(request: HttpRequest, section: str = "") -> HttpResponse:
    book = rulebook_for(Ruleset.standard_one())
    return render_reference(request, book, reverse("rules:index"), section)


def render_reference(
    request: HttpRequest,
    book: Rulebook,
    base_url: str,
    section: str = "",
    *,
    heading: str = "The rules",
    back: tuple[str, str] | None = None,
) -> HttpResponse:
    """Route both `base_url` and `base_url<section>/` here. `back` is a link's label and URL."""
    contents = contents_of(cast("Any", book))
    if section not in contents.sections:
        raise Http404
    query = tidy(request.GET.get("q", ""))[:LONGEST_QUERY]
    context: dict[str, Any] = {
        "base": base_url,
        "heading": heading,
        "back": back,
        "sections": contents.sections.values(),
        "section": contents.sections[section],
        "query": query,
        "longest_query": LONGEST_QUERY,
    }
    if query:
        hits = contents.search(query)
        nearest = None if hits else contents.nearest_name(query)
        context |= {"hits": hits[:MOST_HITS], "found": len(hits), "nearest": nearest}
    return render(request, "rules/reference.html", context)
