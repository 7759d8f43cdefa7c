"""What holds for every request, and the pages for those that fail."""

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from psycopg.errors import DiskFull

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def failing(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_healthz_follows_the_database(client, monkeypatch):
    assert client.get("/healthz").status_code == 200
    monkeypatch.setattr(ContentType.objects, "exists", failing(OperationalError()))
    assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/nowhere", "/?q=%00"])
def test_every_page_has_the_strict_policy_and_stays_out_of_caches(client, path):
    headers = client.get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe-" not in headers["Content-Security-Policy"]
    assert "private" in headers["Cache-Control"]


def test_pages_are_compressed(client):
    response = client.get("/accounts/login/", headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "gzip"


def test_signed_out_a_browser_is_sent_to_sign_in_but_htmx_gets_a_bare_401(client):
    assert client.get("/accounts/email/").url == "/accounts/login/?next=/accounts/email/"
    response = client.get("/accounts/email/", headers=HTMX)
    assert (response.status_code, response.text) == (401, "")


def test_a_stale_form_gets_a_page_but_htmx_gets_a_bare_403():
    client = Client(enforce_csrf_checks=True)
    assert "out of date" in client.post("/accounts/logout/").text
    response = client.post("/accounts/logout/", headers=HTMX)
    assert (response.status_code, response.text) == (403, "")


@pytest.mark.parametrize("path", ["/rules/a%00b/", "/rules/?q=a%00b&q=c", "/rules/?a%00b=c"])
def test_a_nul_in_the_address_is_a_400(client, path):
    assert client.get(path).status_code == 400


def test_a_nul_in_a_cookie_is_a_400(client):
    assert client.get("/", headers={"Cookie": r'sessionid="abcdefgh\000"'}).status_code == 400


@pytest.mark.parametrize(
    "form",
    [
        {"login": "a\0b"},
        {"login": "x" * 11_000_000},
        {f"field{number}": "" for number in range(10_001)},
        {"file": SimpleUploadedFile("big.json", b"x" * 23_000_000)},
    ],
    ids=["nul", "long text", "many fields", "large file"],
)
def test_an_unreadable_form_is_a_400(client, form):
    response = client.post("/accounts/login/", form)
    assert response.status_code == 400
    assert "That could not be read" in response.text


@pytest.mark.parametrize(
    "content_type", ["multipart/form-data", "application/x-www-form-urlencoded; charset=latin-1"]
)
def test_a_garbled_body_is_a_400(client, content_type):
    assert client.generic("POST", "/accounts/login/", "a=b", content_type).status_code == 400


def test_a_file_may_hold_nuls(client):
    upload = SimpleUploadedFile("sheet.xlsx", b"PK\0\0")
    assert client.post("/accounts/login/", {"file": upload}).status_code == 200


def test_a_wrong_address_says_what_to_do(client):
    response = client.get("/nowhere")
    assert response.status_code == 404
    assert "Check the link" in response.text


NO_ROOM = OperationalError()
NO_ROOM.__cause__ = DiskFull()


@pytest.mark.parametrize(
    ("error", "status", "heading"),
    [
        (ZeroDivisionError(), 500, "Something broke"),
        (OperationalError(), 503, "database is not answering"),
        (NO_ROOM, 507, "disk is full"),
    ],
)
def test_a_fault_gets_a_page_that_needs_no_database(monkeypatch, caplog, error, status, heading):
    monkeypatch.setattr("django.db.backends.utils.CursorWrapper.execute", failing(error))
    form = {"login": "Ada", "password": "a guess"}
    response = Client(raise_request_exception=False).post("/accounts/login/", form)
    assert response.status_code == status
    assert heading in response.text
    assert "/accounts/login/" in caplog.text
