from allauth.account.views import LoginView
from django.urls import include, path

from characters.sending.receipts import outside_the_transaction
from hitchpost.accounts import mail_views, views
from hitchpost.accounts.data import views as data_views
from hitchpost.accounts.passwords import link_views

# Ours come first, at allauth's own addresses, so its names lead to them.
urlpatterns = [
    # These check a password, which is slow. Sent twice, the first two only sign in again.
    path("signup/", outside_the_transaction(views.SignUpView.as_view())),
    path("login/", outside_the_transaction(LoginView.as_view())),
    path("password/change/", outside_the_transaction(views.ChangePasswordView.as_view())),
    path("email/", views.EmailView.as_view()),
    path("email/news/", mail_views.set_mail, name="account_set_mail"),
    path("email/stop/<uuid:stop_code>/", mail_views.stop_mail, name="account_stop_mail"),
    path("password/reset/", views.reset_password),
    path(
        "password/link/<str:signed_id>/",
        link_views.open_password_link,
        name="account_password_link",
    ),
    path("data/", data_views.show_my_data, name="account_data"),
    path("data/characters.zip", data_views.download_data, name="account_download"),
    path("data/delete/", data_views.delete_my_account, name="account_delete"),
    path("", include("allauth.urls")),
]
