"""Clients whose signal has gone, in the middle of a request or of its reply."""

import resource
import socket
from contextlib import ExitStack, closing, contextmanager

LARGE_FILE = "/static/large.bin"


def add_large_file(install):
    """Before the server starts. It is more than the kernel, or waitress by default, will buffer."""
    with (install.folder / LARGE_FILE.lstrip("/")).open("wb") as file:
        file.truncate(20_000_000)


@contextmanager
def stalled_clients(connect, *, sending=0, reading=0):
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, ceiling))
    with ExitStack() as stack:

        def send(request):
            connection = stack.enter_context(closing(connect()))
            connection.connect()
            connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            host = f"Host: {connection.host}:{connection.port}"
            connection.sock.sendall(request.replace("HOST", host).encode())
            return connection.sock

        form = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100"
        for _ in range(sending):
            send(f"POST /accounts/login/ HTTP/1.1\r\nHOST\r\n{form}\r\n\r\nlogin=half")
        for _ in range(reading):
            # Asked for again and again, so that unread replies could pile up.
            assert (
                send(f"GET {LARGE_FILE} HTTP/1.1\r\nHOST\r\n\r\n" * 100).recv(12).endswith(b"200")
            )
        yield
