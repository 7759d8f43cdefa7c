from django.urls import path

from campaigns.notes import views

one_campaign = [
    path("notes/", views.list_notes, name="notes"),
    path("notes/new/", views.edit_note, name="new_note"),
    path("notes/find/", views.find_links, name="note_links"),
    path("notes/<uuid:note_id>/", views.show_note, name="note"),
    path("notes/<uuid:note_id>/edit/", views.edit_note, name="edit_note"),
    path("notes/<uuid:note_id>/delete/", views.delete_note, name="delete_note"),
]

one_character = [
    path("staff/notes/", views.add_note_on_character, name="add_note"),
]
