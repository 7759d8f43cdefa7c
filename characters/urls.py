from django.urls import URLPattern, URLResolver, include, path

from characters.builder import views as builder
from characters.games import character_games
from characters.history import urls as history_urls
from characters.lifecycle import list_views
from characters.lifecycle import urls as lifecycle_urls
from characters.play import finding
from characters.play import views as play
from characters.sheet import urls as sheet_urls

app_name = "characters"

one_character: list[URLPattern | URLResolver] = [
    path("", include(sheet_urls.one_character)),
    path("", include(lifecycle_urls.one_character)),
    path("", include(history_urls.one_character)),
    path("", include("characters.paper.urls")),
    path("", include("characters.kit.urls")),
    path("portrait/", include("characters.portraits.urls")),
    path("play/", play.show_play_screen, name="play"),
    path("play/find/", finding.find_names, name="play_find"),
    *(url for game in character_games().values() for url in game.urls),
    path("build/", builder.open_builder, name="builder_front"),
    path("<builder_mode:mode>/<slug:step>/", builder.show_or_change, name="builder"),
]

urlpatterns = [
    path("", list_views.my_characters, name="list"),
    path("new/", list_views.new_character, name="new"),
    path("", include("characters.transfer.urls")),
    path("<uuid:pk>/", include(one_character)),
]
