from django.urls import path

from characters.jobs import views

app_name = "jobs"

urlpatterns = [
    path("", views.list_jobs, name="list"),
    path("<uuid:job_id>/", views.show_job, name="job"),
    path("<uuid:job_id>/result/", views.show_result, name="result"),
    path("<uuid:job_id>/cancel/", views.cancel_job, name="cancel"),
]
