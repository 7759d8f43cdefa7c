import io
import re
import select
import socket
from types import SimpleNamespace

import psutil
import pytest
import segno

from hitchpost.hosting.console import WHITE_ON_BLACK, qr_code_lines
from hitchpost.hosting.data_dir import locked_file
from hitchpost.hosting.network import shared_addresses
from hitchpost.hosting.server.accepting import TurnTakingListener

LINK = "http://192.168.1.20:8000/"


def test_the_wifi_comes_before_the_computers_own_networks(monkeypatch):
    adapters = {
        "loopback": "127.0.0.1",
        "virtual": "192.168.56.1",
        "vpn": "10.8.0.6",
        "wifi": "192.168.1.20",
        "unplugged": "192.168.0.7",
    }
    addresses = {
        n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in adapters.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert shared_addresses("0.0.0.0") == ["192.168.1.20", "10.8.0.6", "192.168.56.1"]
    assert shared_addresses("10.8.0.6") == ["10.8.0.6"]
    assert shared_addresses("127.0.0.1") == []


def test_a_terminal_gets_the_code_in_colours_of_its_own():
    lines = qr_code_lines(LINK, SimpleNamespace(encoding="cp437", isatty=lambda: True))
    assert all(line.startswith(WHITE_ON_BLACK) for line in lines)
    blocks = [re.sub(r"\x1b.*?m", "", line) for line in lines]
    dark = [[int(c not in light) for c in line] for line in blocks for light in ("█▀", "█▄")]
    assert dark[:-1] == [list(row) for row in segno.make(LINK, micro=False).matrix_iter()]


def test_a_log_that_has_no_blocks_gets_no_code():
    assert qr_code_lines(LINK, io.TextIOWrapper(io.BytesIO(), "cp1252")) == []


def test_a_worker_accepts_only_in_its_turn_and_never_waits():
    with TurnTakingListener(socket.create_server(("127.0.0.1", 0))) as listener:
        with pytest.raises(BlockingIOError):
            listener.accept()
        with socket.create_connection(listener.getsockname()) as caller:
            select.select([listener], [], [], 10)
            with locked_file("accept.lock"), pytest.raises(BlockingIOError):
                listener.accept()
            accepted, address = listener.accept()
            accepted.close()
            assert address == caller.getsockname()
