from django.urls import path

from campaigns.search import views

one_campaign = [path("search/", views.show_search, name="search")]
