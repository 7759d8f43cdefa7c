from django.urls import URLPattern, path

from campaigns.search import views

one_campaign = [path("search/", views.show_search, name="search")]
one_character: list[URLPattern] = []
