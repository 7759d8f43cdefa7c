from django.urls import path

from campaigns.team import views

urlpatterns = [
    path("log/", views.show_log, name="staff_log"),
    path("<int:member_id>/password/", views.show_password_link, name="locked_out"),
    path("<int:member_id>/password/link/", views.set_password_link, name="password_link"),
]
