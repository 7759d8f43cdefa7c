from django.urls import path

from campaigns.rules.homebrew import file_views, views

urlpatterns = [
    path("homebrew/", views.list_homebrew, name="homebrew"),
    path("homebrew/approval/", views.edit_approval, name="homebrew_approval"),
    path("homebrew/add/<slug:what>/", views.add_entry, name="homebrew_add"),
    path("homebrew/<slug:kind>/<slug:key>/", views.edit_entry, name="homebrew_entry"),
    path("homebrew/<slug:kind>/<slug:key>/standing/", views.set_status, name="homebrew_standing"),
    path("rules-file/", file_views.import_file, name="rules_file"),
    path("rules-file/download/", file_views.download_file, name="rules_file_download"),
]
