from django.urls import include, path

from campaigns.awards import urls as awards_urls
from campaigns.corrections import urls as corrections_urls
from campaigns.downtime import urls as downtime_urls
from campaigns.games import campaign_games
from campaigns.home import urls as home_urls
from campaigns.home import views as home
from campaigns.members import urls as members_urls
from campaigns.members import views as people
from campaigns.news import urls as news_urls
from campaigns.notes import urls as notes_urls
from campaigns.purses import urls as purses_urls
from campaigns.review import urls as review_urls
from campaigns.roster import urls as roster_urls
from campaigns.rsvp import urls as rsvp_urls
from campaigns.rumours import urls as rumours_urls
from campaigns.search import urls as search_urls

app_name = "campaigns"

one_campaign = [
    path("", include(home_urls.one_campaign)),
    path("", include(members_urls.one_campaign)),
    path("", include(review_urls.one_campaign)),
    path("", include(roster_urls.one_campaign)),
    path("", include(corrections_urls.one_campaign)),
    path("", include(awards_urls.one_campaign)),
    path("", include(downtime_urls.one_campaign)),
    path("", include(news_urls.one_campaign)),
    path("", include(notes_urls.one_campaign)),
    path("", include(purses_urls.one_campaign)),
    path("", include(rsvp_urls.one_campaign)),
    path("", include(rumours_urls.one_campaign)),
    path("", include(search_urls.one_campaign)),
    path("", include("campaigns.rules.urls")),
    path("games/", include("campaigns.nights.urls")),
    path("print/", include("campaigns.pack.urls")),
    path("import/", include("campaigns.importing.urls")),
    path("slips/", include("campaigns.slips.urls")),
    path("memorial/", include("campaigns.memorial.urls")),
    path("team/", include("campaigns.team.urls")),
    path("charts/", include("campaigns.charts.urls")),
    path("exports/", include("campaigns.exports.urls")),
    *(url for game in campaign_games().values() for url in game.campaign_urls),
]

urlpatterns = [
    path("", home.list_campaigns, name="list"),
    path("new/", home.found_campaign, name="found"),
    path("join/<slug:code>/", people.open_invitation, name="join"),
    path("claim/<slug:code>/", people.open_claim_link, name="claim"),
    path("<slug:slug>/", include(one_campaign)),
]
