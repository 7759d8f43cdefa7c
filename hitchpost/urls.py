from django.urls import include, path
from django.views.generic import TemplateView

from characters.sending.views import answer_from_receipt
from hitchpost import offline, views

urlpatterns = [
    path("", TemplateView.as_view(template_name="home.html"), name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("receipt/", answer_from_receipt, name="receipt"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("accounts/", include("hitchpost.accounts.urls")),
    path("jobs/", include("characters.jobs.urls")),
    path("rules/", include("rulesapp.reference.urls")),
    path("characters/", include("characters.urls")),
    path("characters/<uuid:pk>/", include("campaigns.character_urls")),
    path("campaigns/", include("campaigns.urls")),
]
