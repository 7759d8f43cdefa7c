"""A signed-in browser of a real server."""

import gzip
import re
from html import unescape
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from queue import Empty, LifoQueue
from selectors import EVENT_READ, DefaultSelector
from time import sleep
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.models import User

from benchmarks.clients.browsing import FORM, HEADERS, HTMX, SENT_ON, Browser, new_key
from hitchpost.hosting import pacing

SEEN = re.compile(r'id="seen"[^>]* value="([^"]+)"')
SECONDS_BETWEEN_LOOKS = 1
BOUNDARY = "5d1c7e0b9a2f4c36"


class Reply(NamedTuple):
    # This is where the reply leads, if anywhere.
    location: str
    body: bytes
    # A busy server asks for this many seconds without a poll.
    pause: int

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def seen(self) -> str:
        return found[1] if (found := SEEN.search(self.text)) else ""

    @property
    def fields_sent_on(self) -> list[tuple[str, str]]:
        """These are what a preview's button would send."""
        found = SENT_ON.findall(self.text)
        return [(hidden or button, unescape(value)) for hidden, button, value in found]


class RemoteBrowser:
    """Its tabs share connections, as a browser's do. Any status but a success raises an error."""

    def __init__(self, port: int, user: User | None) -> None:
        jar = Browser(user).client.cookies
        self._cookies = {"Cookie": "; ".join(f"{name}={each.value}" for name, each in jar.items())}
        self._port = port
        self._idle: LifoQueue[HTTPConnection] = LifoQueue()

    def get(self, url: str) -> Reply:
        return self._send("GET", url, None, {})

    def poll(self, url: str, seen: str) -> Reply:
        return self._send("GET", f"{url}?seen={seen}", None, HTMX)

    def tap(self, url: str, form: Any) -> Reply:
        headers = HTMX | new_key() | {"Content-Type": FORM}
        return self._send("POST", url, urlencode(form, doseq=True).encode(), headers)

    def submit(self, url: str, form: Any) -> Reply:
        """Send a whole page's form, and wait for any job that it starts."""
        body = urlencode(form, doseq=True).encode()
        return self.result_of(self._send("POST", url, body, new_key() | {"Content-Type": FORM}))

    def upload(self, url: str, file: bytes) -> Reply:
        head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
        body = head.encode() + file + f"\r\n--{BOUNDARY}--\r\n".encode()
        headers = new_key() | {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}
        return self.result_of(self._send("POST", url, body, headers))

    def result_of(self, reply: Reply) -> Reply:
        """If the reply leads to a job, watch that as its page does, and fetch what comes of it."""
        job = reply.location
        if not job.startswith("/jobs/"):
            return reply
        while b'id="job-progress"' in (page := self.get(job)).body:
            sleep(SECONDS_BETWEEN_LOOKS)
        is_elsewhere = page.location and not page.location.startswith(job)
        return page if is_elsewhere else self.get(f"{job}result/")

    def _send(self, method: str, url: str, body: bytes | None, headers: dict[str, str]) -> Reply:
        connection = self._connection()
        connection.request(method, url, body, HEADERS | self._cookies | headers)
        response = connection.getresponse()
        content = response.read()
        self._idle.put(connection)
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        if response.status >= HTTPStatus.BAD_REQUEST:
            raise HTTPException(f"{response.status} for {method} {url}: {content[:300]!r}")
        location = response.headers["Location"] or response.headers["HX-Redirect"] or ""
        return Reply(location, content, int(response.headers[pacing.HEADER] or 0))

    def _connection(self) -> HTTPConnection:
        try:
            connection = self._idle.get_nowait()
        except Empty:
            return HTTPConnection("127.0.0.1", self._port, timeout=60)
        if connection.sock:
            with DefaultSelector() as selector:
                selector.register(connection.sock, EVENT_READ)
                if selector.select(0):  # The server has closed it for being idle.
                    connection.close()
        return connection
