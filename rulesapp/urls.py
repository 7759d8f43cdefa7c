from django.urls import path

from rulesapp import views

app_name = "rules"

urlpatterns = [
    path("", views.standard_rules, name="index"),
    path("<slug:section>/", views.standard_rules, name="section"),
]
