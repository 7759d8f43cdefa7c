from django.urls import path

from campaigns.rumours import views

one_campaign = [
    path("rumours/", views.list_rumours, name="rumours"),
    path("rumours/new/", views.write_rumour, name="new_rumour"),
    path("rumours/new/characters/", views.find_characters, name="rumour_characters"),
    path("rumours/<uuid:rumour_id>/", views.show_rumour, name="rumour"),
    path("rumours/<uuid:rumour_id>/take-back/", views.take_back, name="take_back_rumour"),
]
