from django.urls import path

from campaigns.rsvp import calendar_views, views

one_campaign = [
    path("games/<uuid:game_id>/answer/", views.answer_for_oneself, name="game_answer"),
    path("games/<uuid:game_id>/coming/", views.list_answers, name="game_answers"),
    path("games/<uuid:game_id>/coming/answer/", views.answer_for_a_player, name="game_answer_for"),
    path("games/<uuid:game_id>/game.ics", calendar_views.download_game, name="game_ics"),
    path("calendar/", calendar_views.show_calendar, name="calendar"),
    path("calendar/link/", calendar_views.make_feed, name="calendar_link"),
    path("calendar/<slug:code>.ics", calendar_views.download_feed, name="calendar_feed"),
]
