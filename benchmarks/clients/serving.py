"""The real server, on the install that a part has made."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def running_server(*options: str) -> Iterator[tuple[int, int]]:
    """Yield its port and its process id."""
    command = [sys.executable, "-m", "hitchpost", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
            assert address, "the server did not start"
            yield int(address[1]), server.pid
        finally:
            server.terminate()
