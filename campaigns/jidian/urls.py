from django.urls import include, path

from campaigns.jidian import views

one_campaign = [path("scenes/", include("campaigns.jidian.scenes.urls"))]

one_character = [
    path("staff/items/", views.approve_all_items, name="approve_all"),
    path("staff/items/<uuid:entry_id>/", views.decide_item, name="decide_item"),
    path("staff/items/<uuid:entry_id>/reconsider/", views.reconsider_item, name="reconsider"),
    path("staff/secrets/", views.add_secret, name="add_secret"),
    path("staff/secrets/<uuid:entry_id>/", views.reveal_or_drop_secret, name="settle_secret"),
]
