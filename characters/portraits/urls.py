from django.urls import path

from characters.portraits import views

urlpatterns = [
    path("small.jpg", views.show_portrait, {"size": "small"}, name="small_portrait"),
    path("large.jpg", views.show_portrait, {"size": "large"}, name="large_portrait"),
]
