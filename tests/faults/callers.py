"""Someone who speaks HTTP to a real server, and keeps their cookies."""

from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from tests.factories import PASSWORD

CSRF_TOKEN = "t" * 32


class Reply(NamedTuple):
    status: int
    text: str
    headers: dict


class Caller:
    """`connect` gives the connection for each request, so it can choose among servers."""

    def __init__(self, connect, session=None):
        self.connect = connect
        self.cookies = {"csrftoken": CSRF_TOKEN} | ({"sessionid": session} if session else {})

    def send(self, path, form=None, headers=()):
        """Returns the connection, with the reply unread."""
        connection = self.connect()
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
            **dict(headers),
        }
        method, body = ("GET", None) if form is None else ("POST", urlencode(form, doseq=True))
        connection.request(method, path, body, headers)
        return connection

    def request(self, path, form=None, headers=()):
        connection = self.send(path, form, headers)
        try:
            response = connection.getresponse()
            for line in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: part.value for name, part in SimpleCookie(line).items()}
            return Reply(response.status, response.read().decode(), response.headers)
        finally:
            connection.close()

    def sign_in(self, name, password=PASSWORD, headers=()):
        return self.request("/accounts/login/", {"login": name, "password": password}, headers)


def connection_to(port):
    return HTTPConnection("127.0.0.1", port, timeout=30)
