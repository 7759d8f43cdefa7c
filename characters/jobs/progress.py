"""Lets code that a page, a command and a job all share say how far it has come."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Reporter = Callable[[int, int, str], None]

_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


@contextmanager
def reporting_to(reporter: Reporter) -> Iterator[None]:
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)


def report_progress(done: int, total: int, doing: str) -> None:
    """In a job, this moves the bar, and stops the work if it has been cancelled."""
    if reporter := _reporter.get():
        reporter(done, total, f"{doing}: {done:,} of {total:,}")


def with_progress(items: Collection[T], doing: str) -> Iterator[T]:
    for done, item in enumerate(items):
        report_progress(done, len(items), doing)
        yield item
