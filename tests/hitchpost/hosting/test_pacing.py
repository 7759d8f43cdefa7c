from types import SimpleNamespace

import pytest
from django.http import HttpRequest, HttpResponse

from hitchpost.hosting import pacing


@pytest.fixture
def pauses_after(monkeypatch):
    """Lets time pass, with the process at work for a part of it, and makes 200 requests."""
    clock = SimpleNamespace(wall=0, cpu=0)
    time = SimpleNamespace(monotonic=lambda: clock.wall, process_time=lambda: clock.cpu)
    monkeypatch.setattr(pacing, "time", time)
    site = pacing.PollPacingMiddleware(lambda request: HttpResponse())

    def pauses_after(seconds, at_work):
        clock.wall += seconds
        clock.cpu += at_work
        return {int(site(HttpRequest()).get(pacing.HEADER, 0)) for _ in range(200)}

    return pauses_after


def test_pages_pause_only_while_the_process_is_busy_and_not_all_alike(pauses_after):
    assert pauses_after(10, at_work=2) == {0}
    assert max(pauses_after(10, at_work=4)) == 5
    flat_out = pauses_after(10, at_work=10)
    assert len(flat_out) > 3
    assert flat_out <= set(range(3, 11))
    assert pauses_after(10, at_work=1) == {0}


def test_one_slow_request_slows_no_page(pauses_after):
    assert pauses_after(1, at_work=1) == {0}
    assert pauses_after(4, at_work=0) == {0}
