from django.urls import path

from campaigns.home import views

one_campaign = [
    path("", views.show_home, name="home"),
    path("cast/", views.show_cast, name="cast"),
    path("characters/new/", views.new_character, name="new_character"),
    path("npcs/new/", views.new_character, {"for_campaign": True}, name="new_npc"),
    path("settings/", views.edit_settings, name="settings"),
    path("rules/", views.show_rules, name="rules"),
    path("rules/<slug:section>/", views.show_rules, name="rules"),
]
