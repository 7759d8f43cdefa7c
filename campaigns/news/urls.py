from django.urls import path

from campaigns.news import views

one_campaign = [
    path("news/", views.show_news, name="news"),
    path("news/read/", views.mark_news_read, name="news_read"),
]
