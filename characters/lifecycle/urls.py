from django.urls import path

from characters.lifecycle import views

one_character = [
    path("story/", views.write_story, name="story"),
    path("finish/", views.finish, name="finish"),
    path("reopen/", views.reopen, name="reopen"),
    path("copy/", views.copy, name="copy"),
    path("archive/", views.archive, name="archive"),
    path("bring-back/", views.bring_back, name="bring_back"),
    path("comment/", views.comment, name="comment"),
    path("mark-read/", views.mark_read, name="mark_read"),
]
