from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, member_of
from campaigns.news.reading import mark_as_read, news_for, summarise_news
from campaigns.pages import SLOW_POLL_MS, campaign_page
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
)

NEWS_ON_A_PAGE = 10


class ReadForm(forms.Form):
    up_to = forms.DateTimeField(label="Time of the newest")


@login_required
@require_GET
def show_news(request: Request, slug: str) -> HttpResponse:
    member = member_of(slug, request.user)
    summary = summarise_news(member)
    if has_seen(request, summary.revision):
        return nothing_new()
    page = Paginator(news_for(member), NEWS_ON_A_PAGE).get_page(request.GET.get("page"))
    return campaign_page(
        request,
        member,
        "campaigns/news/news.html",
        page=page,
        summary=summary,
        revision=summary.revision,
        poll_ms=SLOW_POLL_MS,
    )


@post_action
def mark_news_read(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user, staff=False) as member:
        mark_as_read(member, up_to=cleaned_or_refused(ReadForm(request.POST))["up_to"])
    return saved_response()
