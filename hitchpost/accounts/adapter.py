import logging
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme

from hitchpost.accounts.invitations import may_sign_up
from hitchpost.accounts.names import find_user, tidy_name
from hitchpost.accounts.passwords import guessing

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": "Someone here has that name. Choose another, or sign in if it is you.",
        "username_password_mismatch": "That name and password don't match an account here.",
        "too_many_login_attempts": (
            "Too many wrong passwords. Wait a few minutes, "
            "or use a device on which you have signed in before."
        ),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def get_client_ip(self, request: HttpRequest) -> str:
        """Return the last address that is not a proxy's. The caller can forge any before it."""
        caller = ip_address(request.META["REMOTE_ADDR"])
        forwarded = request.headers.get("X-Forwarded-For", "").split(",")
        with suppress(ValueError):
            while forwarded and any(caller in proxy for proxy in settings.PROXIES):
                caller = ip_address(forwarded.pop().strip())
        return str(caller)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        if not guessing.may_try_password(request, credentials.get("username", "")):
            self._log_attempt("Too many wrong passwords", request, credentials)
            raise self.validation_error("too_many_login_attempts")

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        guessing.count_wrong_password(request, credentials.get("username", ""))
        self._log_attempt("Failed sign-in", request, credentials)

    def post_login(self, request: HttpRequest, user: Any, **kwargs: Any) -> HttpResponse:
        response = super().post_login(request, user, **kwargs)
        guessing.remember_device(response, user)
        return response

    def _log_attempt(self, event: str, request: HttpRequest, credentials: dict[str, Any]) -> None:
        # A name that nobody has may be a password, typed in the wrong box.
        user = find_user(credentials.get("username", ""))
        name = repr(user.username) if user else "an unknown name"
        logger.warning("%s from %s, for %s", event, self.get_client_ip(request), name)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = super().clean_username(username, shallow=True)
        if not shallow and find_user(name):
            raise self.validation_error("username_taken")
        return tidy_name(name)

    def is_safe_url(self, url: str) -> bool:
        # allauth's own check crashes on an address that cannot be parsed.
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Report a link as sent only if it was. allauth would say so with no mail server."""
        if not settings.MAIL_ENABLED:
            return
        super().send_mail(template_prefix, email, context)
        if "email_confirmation" in template_prefix:
            messages.info(self.request, f"A link is on its way to {email}, to confirm the address.")
