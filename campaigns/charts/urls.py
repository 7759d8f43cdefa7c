from django.urls import path

from campaigns.charts import views

urlpatterns = [
    path("", views.show_charts, name="charts"),
]
