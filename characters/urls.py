from django.urls import URLPattern, URLResolver, include, path

from characters.builder import views as builder
from characters.play import views as play
from characters.views import actions, history, mine, sheet
from rulesapp.registry import each_games

app_name = "characters"

one_character: list[URLPattern | URLResolver] = [
    path("", sheet.sheet, name="sheet"),
    path("rules/", sheet.rules, name="rules"),
    path("rules/<slug:section>/", sheet.rules, name="rules"),
    path("story/", actions.write_story, name="story"),
    path("finish/", actions.finish, name="finish"),
    path("reopen/", actions.reopen, name="reopen"),
    path("copy/", actions.copy, name="copy"),
    path("archive/", actions.archive, name="archive"),
    path("bring-back/", actions.bring_back, name="bring_back"),
    path("comment/", actions.comment, name="comment"),
    path("mark-read/", actions.mark_read, name="mark_read"),
    path("history/", history.history, name="history"),
    path("history/record/", history.record_xp, name="record_xp"),
    path("history/<uuid:entry_id>/undo/", history.undo, name="undo"),
    path("history/<uuid:entry_id>/reverse/", history.reverse_entry, name="reverse"),
    path("history/<uuid:entry_id>/withdraw/", history.withdraw, name="withdraw"),
    path("", include("characters.paper.urls")),
    path("play/", play.play, name="play"),
    *each_games("characters.{}.urls:one_character"),
    path("<builder_mode:mode>/<slug:tab>/", builder.builder, name="builder"),
]

urlpatterns = [
    path("", mine.my_characters, name="list"),
    path("new/", mine.new_character, name="new"),
    path("", include("characters.transfer.urls")),
    path("<uuid:pk>/", include(one_character)),
]
