from django.urls import path

from campaigns.slips import views

urlpatterns = [
    path("", views.list_slips, name="slips"),
    path("print/", views.issue_slips, name="issue_slips"),
    path("<uuid:batch>.pdf", views.download_slips, name="slips_pdf"),
    path("void/", views.void_slip, name="void_slip"),
    path("ready-mades/", views.add_ready_mades, name="ready_mades"),
    path("<uuid:pk>/player/", views.set_player, name="slip_player"),
]
