from django.urls import path

from campaigns.importing import views

urlpatterns = [
    path("", views.import_cast, name="import"),
    path("<uuid:import_id>/", views.show_import, name="imported"),
    path("<uuid:import_id>/take-back/", views.take_back_import, name="import_take_back"),
]
