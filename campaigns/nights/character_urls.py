from django.urls import path

from campaigns.nights.views import door

urlpatterns = [path("check/", door.check_paper, name="check_paper")]
