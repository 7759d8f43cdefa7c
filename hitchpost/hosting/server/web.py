"""A web worker: the site under waitress.

waitress gives a request to a thread only once all of it has come, and sends the reply after the
thread has moved on. So a slow or stalled client holds a connection, and nothing else.
"""

import socket
import sys
import threading
from collections.abc import Iterable
from importlib import import_module
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import BaseWSGIServer, create_server

from hitchpost.hosting.server import sharing
from hitchpost.hosting.server.accepting import TurnTakingListener
from hitchpost.hosting.server.processes import Supervisor

SECONDS_OF_SILENCE = 60
MOST_CONNECTIONS = 3000
MOST_FILES = 10_240  # macOS refuses more, whatever ceiling it reports.


def serve_site(supervisor: Supervisor, listener: socket.socket, number: int, workers: int) -> None:
    sharing.keep_to_own_cores(number, workers)
    _drop_clients_that_stop_reading(listener)
    if sys.platform == "win32":
        listener = TurnTakingListener(listener)
    sockets: dict[int, Any] = {}
    server = create_server(
        _make_application(),
        map=sockets,
        sockets=[listener],
        threads=sharing.THREADS,
        connection_limit=_make_room_for_connections(),
        channel_timeout=SECONDS_OF_SILENCE,
        cleanup_interval=10,
        # Past this many unread bytes, a thread would wait for its client.
        outbuf_high_watermark=sys.maxsize,
        # Up to this size, what is too large gets our own page. Past it, it is not even read.
        max_request_body_size=3 * settings.MAX_REQUEST_BYTES,
        # HITCHPOST_PROXIES decides whose are believed. It takes networks, and waitress does not.
        clear_untrusted_proxy_headers=False,
        log_socket_errors=False,
    )
    assert isinstance(server, BaseWSGIServer)  # It is another class only with several sockets.
    # waitress has no setting for this, the loop or the clean stop, so its version is pinned.
    server.channel_class = sharing.ClosingChannel
    # After each row that SQLite returns, a thread waits this long for a busy one to make way.
    # With Python's default of 5 ms, a sheet takes five times as long beside a slow request.
    sys.setswitchinterval(0.001)
    loop = threading.Thread(target=sharing.accept_while_free, args=(server, sockets), daemon=True)
    loop.start()
    supervisor.report_ready()
    while loop.is_alive() and not supervisor.says_stop(within=1):
        pass
    server.task_dispatcher.shutdown()  # This lets the requests in hand finish.


def _make_application() -> WSGIApplication:
    site = get_wsgi_application()
    import_module(settings.ROOT_URLCONF)  # The first request need not wait for the views to load.

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = site(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return response
        # Django and waitress each leave it to the other to drop the body.
        response.close()
        return []

    return application


def _make_room_for_connections() -> int:
    """Raise the limit on open files, often 1,024 or 256, and return how many connections fit."""
    if sys.platform == "win32":
        return 500  # Windows has only select(), which there takes 512 sockets.
    import resource

    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MOST_FILES if ceiling == resource.RLIM_INFINITY else min(MOST_FILES, ceiling)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, ceiling))
    # A large request or reply takes a temporary file as well as its socket.
    return min(MOST_CONNECTIONS, files // 2)


def _drop_clients_that_stop_reading(listener: socket.socket) -> None:
    """waitress closes a connection only when it can write to it. Linux can do it for us."""
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SECONDS_OF_SILENCE * 1000)
