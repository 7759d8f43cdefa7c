from django.urls import path

from campaigns.nights.signin import views as signin
from campaigns.nights.views import door, schedule, xp

urlpatterns = [
    path("", schedule.list_game_nights, name="games"),
    path("new/", schedule.edit_game_night, name="new_game"),
    path("<uuid:game_id>/", door.show_door, name="game"),
    path("<uuid:game_id>/edit/", schedule.edit_game_night, name="edit_game"),
    path("<uuid:game_id>/cancel/", schedule.set_cancelled, name="cancel_game"),
    path("<uuid:game_id>/check-in/", door.set_present, name="game_check_in"),
    path("<uuid:game_id>/xp/", xp.award_attendance, name="game_xp"),
    path("<uuid:game_id>/upload/", signin.upload_list, name="game_upload"),
]
