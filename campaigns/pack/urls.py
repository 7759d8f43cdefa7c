from django.urls import path

from campaigns.pack import views

urlpatterns = [
    path("", views.choose_sheets, name="packs"),
    path("start/", views.start_pack, name="start_pack"),
    path("blank.pdf", views.download_blank_sheet, name="pack_blank"),
    path("games/<uuid:game_id>/crib.pdf", views.download_games_crib, name="game_crib"),
    path("<uuid:pack_id>/", views.show_pack, name="pack"),
    path("<uuid:pack_id>/again/", views.make_again, name="pack_again"),
    path("<uuid:pack_id>/pack.pdf", views.download_pack, name="pack_pdf"),
    path("<uuid:pack_id>/crib.pdf", views.download_crib, name="pack_crib"),
]
