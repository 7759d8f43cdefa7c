from django.urls import path

from campaigns.memorial import views

urlpatterns = [
    path("", views.show_memorial, name="memorial"),
    path("<uuid:ending_id>/take-back/", views.take_back_ending, name="take_back_ending"),
]

one_character = [
    path("retire/", views.end_character, name="retire"),
    path("legacy/<uuid:ending_id>/", views.inherit_legacy, name="inherit"),
]
