from django.urls import path, re_path

from rulesapp.reference import views
from rulesapp.registry import FIRST_GAME, PACKAGES

app_name = "rules"

# The first game's rules are at the root, and any other's under its key.
GAME = "(?P<game>{})".format("|".join(game for game in PACKAGES if game != FIRST_GAME))

urlpatterns = [
    path("", views.standard_rules, name="index"),
    re_path(rf"^{GAME}/$", views.standard_rules, name="game"),
    re_path(rf"^{GAME}/(?P<section>[a-z-]+)/$", views.standard_rules, name="game"),
    path("<slug:section>/", views.standard_rules, name="section"),
]
