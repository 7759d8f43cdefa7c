from django.urls import path

from campaigns.roster import views

one_campaign = [
    path("roster/", views.show_roster, name="roster"),
    path("roster/selection/", views.use_selection, name="use_selection"),
]
