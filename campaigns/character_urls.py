"""What a campaign adds under one character's own address."""

from django.urls import include, path

from campaigns.corrections import urls as corrections_urls
from campaigns.downtime import urls as downtime_urls
from campaigns.games import campaign_games
from campaigns.members import urls as members_urls
from campaigns.memorial import urls as memorial_urls
from campaigns.notes import urls as notes_urls
from campaigns.purses import urls as purses_urls
from campaigns.review import urls as review_urls
from campaigns.rules import views as rules
from campaigns.team import views as team

app_name = "campaign_character"

urlpatterns = [
    path("", include(members_urls.one_character)),
    path("campaign/", include(memorial_urls.one_character)),
    path("rule-changes/", rules.show_rule_news, name="rule_news"),
    path("rule-changes/read/", rules.mark_rule_news_read, name="rule_news_read"),
    path("", include(review_urls.one_character)),
    path("staff/own/", team.show_own_character, name="own_character"),
    path("", include(corrections_urls.one_character)),
    path("", include(downtime_urls.one_character)),
    path("", include(notes_urls.one_character)),
    path("", include(purses_urls.one_character)),
    path("", include("campaigns.nights.character_urls")),
    *(url for game in campaign_games().values() for url in game.character_urls),
]
