from django.urls import path

from characters.sheet import views

one_character = [
    path("", views.show_sheet, name="sheet"),
    path("rules/", views.show_rules, name="rules"),
    path("rules/<slug:section>/", views.show_rules, name="rules"),
]
