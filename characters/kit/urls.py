from django.urls import path

from characters.kit import views

urlpatterns = [
    path("kit/", views.show_kit, name="kit"),
    path("play/kit/", views.add_item, name="play_add_item"),
    path("play/kit/<uuid:item_id>/", views.change_item, name="play_change_item"),
    path("play/kit/<uuid:item_id>/remove/", views.remove_item, name="play_remove_item"),
]
