from django.urls import path

from characters.jidian.play import views

urlpatterns = [
    path("marks/", views.all_marks, name="play_marks"),
    path("mark/", views.add_mark, name="play_mark"),
    path("marks/<uuid:mark_id>/undo/", views.undo_mark, name="play_undo"),
    path("kit/", views.add_item, name="play_add_item"),
    path("kit/<uuid:item_id>/", views.change_item, name="play_change_item"),
    path("kit/<uuid:item_id>/remove/", views.remove_item, name="play_remove_item"),
]
