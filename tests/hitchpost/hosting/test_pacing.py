from types import SimpleNamespace

import pytest
from django.http import HttpRequest, HttpResponse

from hitchpost.hosting import pacing


@pytest.fixture
def pauses_under(monkeypatch):
    """Sends 400 evenly spaced requests, and returns the pauses that the last 100 were given."""
    clock = SimpleNamespace(now=0, each_takes=0)
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def view(request):
        clock.now += clock.each_takes
        return HttpResponse()

    site = pacing.PollPacingMiddleware(view)

    def pauses_under(*, each_takes, between):
        clock.each_takes, pauses = each_takes, []
        for _ in range(400):
            clock.now += between
            pauses.append(int(site(HttpRequest()).get(pacing.HEADER, 0)))
        return set(pauses[-100:])

    return pauses_under


def test_pages_pause_only_while_the_process_is_busy_and_not_all_alike(pauses_under):
    assert pauses_under(each_takes=0.01, between=0.04) == {0}
    assert pauses_under(each_takes=0.02, between=0.03) <= {1, 2, 3, 4, 5}
    flat_out = pauses_under(each_takes=0.05, between=0)
    assert len(flat_out) > 10
    assert flat_out <= set(range(9, 31))
    assert pauses_under(each_takes=0.01, between=0.09) == {0}


def test_someone_who_prints_one_sheet_after_another_slows_no_page(pauses_under):
    assert pauses_under(each_takes=1, between=0) == {0}
