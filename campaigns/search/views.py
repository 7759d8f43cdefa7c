from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_GET

from campaigns.access import member_of
from campaigns.pages import campaign_page
from campaigns.search.finding import search_campaign
from campaigns.search.passages import Kind
from campaigns.search.snippets import as_result
from characters.http import Request, search_text

ON_A_PAGE = 12
TEMPLATE = "campaigns/search/search.html"


@login_required
@require_GET
def show_search(request: Request, slug: str) -> HttpResponse:
    member = member_of(slug, request.user)
    if not (query := search_text(request, "q")):
        return campaign_page(request, member, TEMPLATE)
    chosen = next((kind for kind in Kind if kind == request.GET.get("kind")), None)
    found = search_campaign(member, query, chosen)
    page = Paginator(found.hits, ON_A_PAGE).get_page(request.GET.get("page"))
    return campaign_page(
        request,
        member,
        TEMPLATE,
        query=query,
        chosen=chosen,
        total=found.counts.total(),
        kinds=[(kind, found.counts[kind]) for kind in Kind if found.counts[kind] or kind is chosen],
        slips=found.reading.slips,
        page=page,
        results=[as_result(hit, found.reading) for hit in page],
    )
