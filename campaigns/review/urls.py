from django.urls import path

from campaigns.review import dossier_views, views

one_campaign = [
    path("desk/", views.show_desk, name="desk"),
]

one_character = [
    path("staff/", dossier_views.show_dossier, name="dossier"),
    path("staff/take/", views.take_or_let_go, name="take"),
    path("staff/verdict/", views.decide_character, name="decide"),
    path("staff/set-aside/", views.dismiss_questions, name="set_aside"),
    path("staff/noted/", views.move_notices_to_notes, name="note_notices"),
    path("staff/opening-pool/", dossier_views.set_opening_pool, name="opening_pool"),
    path("staff/claim-link/", dossier_views.set_claim_link, name="claim_link"),
    path("staff/claim/take-back/", dossier_views.take_back_claim, name="take_back_claim"),
    path("staff/retired/", dossier_views.bring_back_into_play, name="retired"),
]
