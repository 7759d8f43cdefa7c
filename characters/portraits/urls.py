from django.urls import path

from characters.portraits import views

urlpatterns = [
    path("", views.set_portrait, name="set_portrait"),
    path("remove/", views.remove_portrait, name="remove_portrait"),
    path("small.jpg", views.show_portrait, {"size": "small"}, name="small_portrait"),
    path("large.jpg", views.show_portrait, {"size": "large"}, name="large_portrait"),
]
