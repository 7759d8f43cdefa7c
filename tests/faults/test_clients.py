"""No client can hold up the others."""

import resource
from contextlib import closing

from tests.faults.callers import Caller
from tests.faults.stalling import add_large_file, stalled_clients
from tests.faults.table import Table


def the_usual_limit_on_files():
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, ceiling))


def test_others_are_served_while_1100_clients_stall_and_a_stop_is_clean(
    original, new_install, serve
):
    install = new_install()
    add_large_file(install)
    server = serve(install, preexec_fn=the_usual_limit_on_files).ready()
    table = Table(install, original.seeded, server.connect)
    with stalled_clients(server.connect, sending=900, reading=200):
        assert Caller(server.connect).sign_in("spinner").status == 302
        assert table.award().send()
        table.settle()
        server.process.terminate()
        assert server.process.wait(timeout=30) == 0
    assert server.log.endswith("Press Ctrl-C to stop.\n")


def test_a_request_that_is_too_large_is_refused(server):
    reply = Caller(server.connect).request("/accounts/login/", {"login": "x" * 11_000_000})
    assert (reply.status, "That could not be read" in reply.text) == (400, True)
    with closing(server.connect()) as connection:
        connection.request("POST", "/accounts/login/", headers={"Content-Length": "1000000000"})
        assert connection.getresponse().status == 413


def test_a_reply_to_head_has_no_body(server):
    with closing(server.connect()) as connection:
        connection.connect()
        connection.sock.sendall(b"HEAD /rules/ HTTP/1.0\r\nHost: localhost\r\n\r\n")
        head, _, body = connection.sock.makefile("rb").read().partition(b"\r\n\r\n")
    assert (head.split()[1], body) == (b"200", b"")
