from django.urls import path

from campaigns.awards import views

one_campaign = [
    path("xp/", views.award_xp, name="award_xp"),
    path("xp/<uuid:award_id>/", views.show_award, name="award"),
    path("xp/<uuid:award_id>/reverse/", views.take_back, name="take_back"),
]
