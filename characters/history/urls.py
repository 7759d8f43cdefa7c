from django.urls import path

from characters.history import views

one_character = [
    path("history/", views.show_history, name="history"),
    path("history/record/", views.record_xp, name="record_xp"),
    path("history/<uuid:entry_id>/undo/", views.undo_entry, name="undo"),
    path("history/<uuid:entry_id>/reverse/", views.reverse_entry, name="reverse"),
    path("history/<uuid:entry_id>/withdraw/", views.withdraw_entry, name="withdraw"),
]
