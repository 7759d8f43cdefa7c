from django.urls import path

from characters.percentile.play import views

urlpatterns = [
    path("check/", views.record_check, name="play_check"),
    path("day/", views.move_day, name="play_day"),
]
