from django.urls import path

from campaigns.percentile import views

one_campaign = [
    path("table/", views.show_table, name="table"),
    path("table/day/", views.move_day, name="table_day"),
    path("table/unseen/", views.roll_unseen, name="table_unseen"),
]

one_character = [
    path("staff/unseen/<uuid:entry_id>/", views.reveal_or_discard_check, name="settle_unseen")
]
