from django.urls import path

from characters.jidian.play import views

urlpatterns = [
    path("marks/", views.all_marks, name="play_marks"),
    path("mark/", views.add_mark, name="play_mark"),
    path("marks/<uuid:mark_id>/undo/", views.undo_mark, name="play_undo"),
]
