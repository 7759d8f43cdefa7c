"""Sharing one listening socket between the web workers on Windows.

There, two processes that accept the same connection can leave one waiting for the next, even on a
socket that should never wait. Everyone connected to that process would wait with it.
"""

import select
import socket
from errno import EWOULDBLOCK
from typing import Any

from django.core.files import locks

from hitchpost.hosting.data_dir import private_file


class TurnTakingListener(socket.socket):
    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener.family, listener.type, listener.proto, listener.detach())
        self._turn = private_file("accept.lock")

    def listen(self, backlog: int = 0) -> None:
        """It listens already, and Windows may refuse two processes that say so at once."""

    def accept(self) -> tuple[socket.socket, Any]:
        if locks.lock(self._turn, locks.LOCK_EX | locks.LOCK_NB):
            try:
                if select.select([self], [], [], 0)[0]:
                    return super().accept()
            finally:
                locks.unlock(self._turn)
        raise BlockingIOError(EWOULDBLOCK, "Another worker has taken the connection.")

    def close(self) -> None:
        self._turn.close()
        super().close()
