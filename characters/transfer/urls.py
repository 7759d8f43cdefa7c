from django.urls import path

from characters.transfer import views

urlpatterns = [
    path("schema.json", views.show_schema, name="schema"),
    path("import/", views.upload_file, name="import"),
    path("import/confirm/", views.confirm_import, name="confirm_import"),
    path("<uuid:pk>/export/", views.export_character, name="export"),
]
