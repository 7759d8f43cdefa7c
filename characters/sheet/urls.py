from django.urls import path

from characters.sheet import views

one_character = [
    path("", views.sheet, name="sheet"),
    path("rules/", views.rules, name="rules"),
    path("rules/<slug:section>/", views.rules, name="rules"),
]
