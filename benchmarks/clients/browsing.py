"""A signed-in user, who sends what a browser sends and reads the answer as one does."""

import gzip
import re
from html.parser import HTMLParser
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from django.contrib.auth.models import User
from django.test import Client

CSRF_TOKEN = "t" * 32
HEADERS = {"Accept-Encoding": "gzip, br", "X-CSRFToken": CSRF_TOKEN}
HTMX = {"HX-Request": "true"}
FORM = "application/x-www-form-urlencoded"
# These are the fields that a preview sends on.
SENT_ON = re.compile(r'(?:type="hidden" name="([^"]+)"|name="(confirmed)") value="([^"]*)"')


def new_key() -> dict[str, str]:
    return {"Idempotency-Key": str(uuid4())}


class Browser:
    def __init__(self, user: User | None) -> None:
        assert user
        self.client = Client(enforce_csrf_checks=True, headers=HEADERS)
        self.client.force_login(user)
        self.client.cookies["csrftoken"] = CSRF_TOKEN

    def get(self, url: str) -> Any:
        return _with_status(200, self.client.get(url))

    def poll(self, url: str, seen: str) -> Any:
        return _with_status(204, self.client.get(f"{url}?seen={seen}", headers=HTMX))

    def post(self, url: str, form: dict[str, Any], status: int = 200) -> Any:
        body = urlencode(form, doseq=True)
        return _with_status(status, self.client.post(url, body, FORM))

    def tap(self, url: str, form: dict[str, str]) -> Any:
        headers = HTMX | new_key()
        response = _with_status(200, self.client.post(url, urlencode(form), FORM, headers=headers))
        assert "HX-Trigger" not in response, "the result must not need a second request"
        return response

    def open(self, url: str) -> "Page":
        return Page(text_of(self.get(url)))


def _with_status(status: int, response: Any) -> Any:
    assert response.status_code == status, (response.status_code, text_of(response)[:500])
    return response


def body_of(response: Any) -> bytes:
    zipped = response.get("Content-Encoding") == "gzip"
    return gzip.decompress(response.content) if zipped else bytes(response.content)


def text_of(response: Any) -> str:
    return body_of(response).decode()


class Page(HTMLParser):
    """The fields of a page, and its buttons that buy something."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.fields: dict[str, str] = {}
        self._is_next_dot = False
        self._form: dict[str, str] = {}
        self._buttons: list[tuple[dict[str, str], dict[str, str]]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = {name: value or "" for name, value in attrs}
        if tag == "form":
            self._form, self._is_next_dot = {}, True
        elif tag == "input" and "name" in has:
            if has.get("type") != "checkbox" or "checked" in has:
                self.fields[has["name"]] = self._form[has["name"]] = has.get("value", "")
        elif tag == "button" and self._buys(has):
            self._buttons.append((self._form, {has["name"]: has["value"]} if "name" in has else {}))

    def _buys(self, button: dict[str, str]) -> bool:
        """A row's next dot or its Add button, or a percentile raise."""
        classes = button.get("class", "").split()
        if "dot" in classes and "on" not in classes:
            is_next, self._is_next_dot = self._is_next_dot, False
            return is_next and "locked" not in classes
        rolls = self._form.get("do") == "raise" and button.get("value") == "here"
        adds = button.get("aria-label", "").startswith(("Add ", "Raise "))
        return "locked" not in classes and (adds or (rolls and "adding" not in self._form))

    @property
    def purchases(self) -> list[dict[str, str]]:
        """What each button that is not locked would send."""
        with_all = {
            name: self.fields[name] for name in ("seen", "unit", "listed") if name in self.fields
        }
        return [with_all | form | button for form, button in self._buttons]
