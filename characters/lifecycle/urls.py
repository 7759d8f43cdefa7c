from django.urls import path

from characters.lifecycle import views

one_character = [
    path("story/", views.write_story, name="story"),
    path("finish/", views.finish_character, name="finish"),
    path("reopen/", views.reopen_character, name="reopen"),
    path("copy/", views.copy_character, name="copy"),
    path("archive/", views.archive_character, name="archive"),
    path("bring-back/", views.unarchive_character, name="bring_back"),
    path("comment/", views.post_comment, name="comment"),
    path("mark-read/", views.mark_news_read, name="mark_read"),
]
