import os
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from queue import Queue
from threading import Event, Thread
from types import SimpleNamespace

import pytest
from waitress import wasyncore
from waitress.server import create_server

from hitchpost.hosting.server import sharing


class Workers:
    """They share a socket and answer with their names. A request for /slow waits to be let go."""

    def __init__(self, listener, pool):
        self.listener, self.pool, self.running = listener, pool, []
        self.holding, self.let_go = Queue(), Event()

    def start(self, name):
        def application(environ, start_response):
            if environ["PATH_INFO"] == "/slow":
                self.holding.put(name)
                self.let_go.wait(30)
            start_response("200 OK", [("Content-Length", str(len(name)))])
            return [name.encode()]

        sockets = {}
        server = create_server(application, sockets, sockets=[self.listener.dup()])
        server.channel_class = sharing.ClosingChannel
        loop = Thread(target=sharing.accept_while_free, args=(server, sockets), daemon=True)
        loop.start()
        self.running.append((server, sockets, loop))

    def connect(self):
        return HTTPConnection(*self.listener.getsockname(), timeout=30)

    def ask(self, path="/", connection=None):
        with closing(connection or self.connect()) as own:
            own.request("GET", path)
            return own.getresponse().read().decode()

    def hold_one(self):
        """Return the name of the worker that now has a slow request in hand."""
        self.pool.submit(self.ask, "/slow")
        return self.holding.get(timeout=30)

    def stop(self):
        self.let_go.set()
        for server, sockets, loop in self.running:
            server.task_dispatcher.shutdown()
            server.trigger.pull_trigger(lambda sockets=sockets: wasyncore.close_all(sockets))
            loop.join(30)


@pytest.fixture
def workers():
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(8) as pool:
        workers = Workers(listener, pool)
        yield workers
        workers.stop()


def test_requests_go_to_the_worker_that_is_free(workers, monkeypatch):
    monkeypatch.setattr(sharing, "SECONDS_ALONE", 60)
    workers.start("one")
    workers.start("two")
    busy = workers.hold_one()
    assert {workers.ask() for _ in range(20)} == {"one", "two"} - {busy}


def test_a_browser_is_not_tied_to_the_worker_that_first_answered_it(workers, monkeypatch):
    monkeypatch.setattr(sharing, "SECONDS_ALONE", 60)
    workers.start("one")
    browser = workers.connect()
    browser.request("GET", "/")
    assert browser.getresponse().read() == b"one"
    workers.hold_one()
    workers.start("two")
    assert workers.ask(connection=browser) == "two"


def test_a_connection_stays_open_only_after_a_static_file(workers):
    workers.start("one")
    with closing(workers.connect()) as browser:
        for path, closes in (("/static/a.css", False), ("/static/b.js", False), ("/", True)):
            browser.request("GET", path)
            reply = browser.getresponse()
            assert (reply.read(), reply.will_close) == (b"one", closes)


def test_of_the_requests_that_have_waited_a_worker_takes_only_one(workers, monkeypatch):
    monkeypatch.setattr(sharing, "SECONDS_ALONE", 60)
    with closing(workers.connect()) as first, closing(workers.connect()) as second:
        first.request("GET", "/slow")
        second.request("GET", "/")
        workers.start("one")
        assert workers.holding.get(timeout=30) == "one"
        workers.start("two")
        assert second.getresponse().read() == b"two"


def test_others_get_past_slow_requests_until_every_thread_has_one(workers, monkeypatch):
    monkeypatch.setattr(sharing, "SECONDS_ALONE", 0.01)
    workers.start("one")
    for _ in range(sharing.THREADS):
        assert workers.ask() == "one"
        workers.hold_one()
    workers.start("two")
    assert {workers.ask() for _ in range(20)} == {"two"}


def test_setting_the_clock_back_stops_nobody_getting_past(workers, monkeypatch):
    workers.start("one")
    workers.hold_one()
    monkeypatch.setattr(sharing, "time", SimpleNamespace(time=lambda: time.time() - 3600))
    browser = HTTPConnection(*workers.listener.getsockname(), timeout=10)
    assert workers.ask(connection=browser) == "one"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a process choose its cores")
@pytest.mark.parametrize(
    ("cores", "shares"),
    [
        ({0, 1}, [[0, 1]]),
        ({0, 1}, [[0], [1]]),
        ({2, 3, 6, 7, 9}, [[2, 6, 9], [3, 7]]),
        ({4, 5}, [[4], [5], [4]]),
    ],
)
def test_the_workers_divide_the_cores_that_the_server_may_use(monkeypatch, cores, shares):
    given = []
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: cores)
    monkeypatch.setattr(os, "sched_setaffinity", lambda _, own: given.append(own))
    for number in range(len(shares)):
        sharing.keep_to_own_cores(number, len(shares))
    assert given == shares
