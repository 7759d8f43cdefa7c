from django.urls import path

from campaigns.exports import views

urlpatterns = [
    path("roster.csv", views.export_roster, name="export_roster"),
    path("xp.csv", views.export_xp_history, name="export_xp"),
]
