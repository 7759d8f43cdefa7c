"""The allauth views that we change."""

from functools import partial
from http import HTTPStatus

from allauth.account import views as allauth
from django.conf import settings
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from characters.sending.receipts import run_once
from hitchpost.accounts.adapter import AccountAdapter
from hitchpost.accounts.forms import SignInForm


class SignUpView(allauth.SignupView):
    def closed(self) -> HttpResponse:
        response: HttpResponse = super().closed()  # type: ignore[no-untyped-call]
        if self.request.method == "POST":
            response.status_code = HTTPStatus.FORBIDDEN
        return response

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:
            # Hashing the password takes long enough for a second tap to pass the name check.
            form.add_error("username", AccountAdapter.error_messages["username_taken"])
            response = self.form_invalid(form)
        return response

    def form_invalid(self, form: Form) -> HttpResponse:
        """Sign in if the name is taken with this password: an earlier reply must have been lost."""
        typed = {"login": form.data.get("username"), "password": form.data.get("password1")}
        sign_in = SignInForm(typed, request=self.request)
        is_taken = AccountAdapter.error_messages["username_taken"] in form["username"].errors
        response: HttpResponse
        if is_taken and sign_in.is_valid():
            next_page = self.get_success_url()  # type: ignore[no-untyped-call]
            response = sign_in.login(self.request, redirect_url=next_page)
        else:
            response = super().form_invalid(form)
        return response


class ChangePasswordView(allauth.PasswordChangeView):
    def form_valid(self, form: Form) -> HttpResponse:
        return run_once(self.request, partial(super().form_valid, form))


class EmailView(allauth.EmailView):
    extra_context = {"mail_enabled": lambda: settings.MAIL_ENABLED}


def reset_password(request: HttpRequest) -> HttpResponseBase:
    if not settings.MAIL_ENABLED:
        return render(request, "account/password_reset_by_host.html")
    return allauth.PasswordResetView.as_view()(request)
