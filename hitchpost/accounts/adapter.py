import logging
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from hitchpost.accounts.invitations import may_sign_up
from hitchpost.accounts.names import find_user, fold, tidy

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": "Someone here has that name. Choose another, or sign in if it is you.",
        "username_password_mismatch": "That name and password don't match an account here.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def get_client_ip(self, request: HttpRequest) -> str:
        """From the right, the first address that is not a proxy's. Those before it are hearsay."""
        caller = ip_address(request.META["REMOTE_ADDR"])
        forwarded = request.headers.get("X-Forwarded-For", "").split(",")
        with suppress(ValueError):
            while forwarded and any(caller in proxy for proxy in settings.PROXIES):
                caller = ip_address(forwarded.pop().strip())
        return str(caller)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError:
            self._log("Too many wrong passwords", request, credentials)
            raise

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        self._log("Failed sign-in", request, credentials)

    def _log(self, event: str, request: HttpRequest, credentials: dict[str, Any]) -> None:
        # A name that nobody has may be a password, typed in the wrong box.
        user = find_user(credentials.get("username", ""))
        name = repr(user.username) if user else "an unknown name"
        logger.warning("%s from %s, for %s", event, self.get_client_ip(request), name)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = super().clean_username(username, shallow=True)
        if not shallow and find_user(name):
            raise self.validation_error("username_taken")
        return tidy(name)

    def is_safe_url(self, url: str) -> bool:
        # allauth's own check crashes on an address that cannot be parsed.
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's own key would give each spelling of a name, and each Host, a fresh count.
        return fold(credentials.get("username", ""))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Say what really happened: allauth would report success with no mail server, or crash."""
        if not settings.MAIL_ENABLED:
            return
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent; check EMAIL_URL: %s", error)
            messages.error(self.request, "The email could not be sent. Tell this site's host.")
        else:
            if "email_confirmation" in template_prefix:
                messages.info(self.request, f"We sent a link to {email}, to confirm the address.")
