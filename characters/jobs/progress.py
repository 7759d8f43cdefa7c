"""Lets code that a page, a command and a job all share say how far it has come."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
PORTION = 50
Reporter = Callable[[int, int, str], None]

_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


@contextmanager
def reporting_to(reporter: Reporter | None) -> Iterator[None]:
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


def in_portions(items: Sequence[T], doing: str) -> Iterator[Sequence[T]]:
    """A portion of characters is few enough to hold in memory, or to work out under the lock."""
    for done in range(0, len(items), PORTION):
        if done:
            report_progress(done, len(items), doing)
        yield items[done : done + PORTION]
