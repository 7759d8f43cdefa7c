from django.urls import path

from characters.transfer import views

urlpatterns = [
    path("schema.json", views.schema, name="schema"),
    path("import/", views.upload, name="import"),
    path("import/confirm/", views.confirm, name="confirm_import"),
    path("<uuid:pk>/export/", views.export, name="export"),
]
