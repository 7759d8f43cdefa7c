"""Starts processes, replaces any that dies, and stops them all together.

They are spawned, not forked, and are told to stop through a pipe, since Windows has only that.
"""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import django
from django.core.management import CommandError
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

SECONDS_TO_STOP = 6
SECONDS_BETWEEN_CHECKS = 0.5


class Supervisor:
    """The main process, as a child sees it."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def report_ready(self) -> None:
        # What is loaded by now stays. Looking through it for garbage would stall every thread.
        gc.collect()
        gc.freeze()
        # Python's default looks many times in each request, and under the lock too.
        gc.set_threshold(20_000)
        self._pipe.send("")

    def report_fault(self, message: str) -> None:
        self._pipe.send(message)

    def says_stop(self, within: float = 0) -> bool:
        """Wait up to that many seconds to be told to stop."""
        return self._pipe.poll(within)


class Child:
    """Calls the function at a dotted path, with a Supervisor and `args`, in another process."""

    def __init__(self, name: str, function: str, *args: Any) -> None:
        self.name, self._function, self._args = name, function, args

    def start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_run_child, args=(self._function, theirs, self._args))
        self.process.start()
        theirs.close()

    def wait_until_ready(self) -> None:
        try:
            # Windows would not let Ctrl-C cut one long wait short.
            while not self._pipe.poll(SECONDS_BETWEEN_CHECKS):
                pass
            fault = self._pipe.recv()
        except (EOFError, OSError):
            fault = f"the {self.name} could not start."
        if fault:
            raise CommandError(fault)

    def run_to_its_end(self) -> None:
        self.start()
        try:
            self.wait_until_ready()
        finally:
            _stop_children([self])

    def ask_to_stop(self) -> None:
        with suppress(OSError):  # It has ended already.
            self._pipe.send("stop")


def supervise_children(children: Sequence[Child], on_ready: Callable[[], None]) -> None:
    """Return after Ctrl-C or SIGTERM, once every child has ended."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    started = []
    try:
        for child in children:
            child.start()
            started.append(child)
        for child in children:
            child.wait_until_ready()
        on_ready()
        while True:
            time.sleep(SECONDS_BETWEEN_CHECKS)
            _restart_ended_children(children)
    except KeyboardInterrupt:
        pass
    finally:
        ignore_stop_signals()
        _stop_children(started)


def ignore_stop_signals() -> None:
    """Ctrl-C and systemd signal every process at once. Only the main one acts on that."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)


def _restart_ended_children(children: Sequence[Child]) -> None:
    for child in children:
        if (status := child.process.exitcode) is not None:
            logger.error("The %s ended with status %s. Starting another.", child.name, status)
            child.start()


def _stop_children(children: Sequence[Child]) -> None:
    deadline = time.monotonic() + SECONDS_TO_STOP
    for child in children:
        child.ask_to_stop()
    for child in children:
        if child.process.is_alive():
            child.process.join(max(0, deadline - time.monotonic()))
            child.process.kill()
            child.process.join()


def _run_child(function: str, pipe: Connection, args: Sequence[Any]) -> None:
    ignore_stop_signals()
    threading.Thread(target=_end_with_the_main_process, daemon=True).start()
    django.setup()
    import_string(function)(Supervisor(pipe), *args)


def _end_with_the_main_process() -> None:
    """After `kill -9` of the main process, a child would hold the port against the next start."""
    main = multiprocessing.parent_process()
    assert main
    main.join()
    os._exit(1)
