from django.urls import include, path

from hitchpost.accounts import views

# Ours come first, at allauth's own addresses, so its names lead to them.
urlpatterns = [
    path("signup/", views.SignUpView.as_view()),
    path("email/", views.EmailView.as_view()),
    path("password/reset/", views.reset_password),
    path("", include("allauth.urls")),
]
