"""Times a request through Django's test client, turn about with the floor."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from statistics import fmean, median
from time import perf_counter, process_time
from typing import Any

from django.contrib.auth.models import User
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template import Context, Template
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext
from django.urls import path

from benchmarks.report import Row

ROUNDS = 30
FLOORS_A_ROUND = 5
LINE = Template("<p>{{ user.username }}</p>")

# Sends the request that is timed.
Send = Callable[[], Any]


def floor_view(request: HttpRequest, pk: int) -> HttpResponse:
    return HttpResponse(LINE.render(Context({"user": User.objects.get(pk=pk)})))


urlpatterns = [path("<int:pk>/", floor_view)]


def route_to_floor(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """The floor's only middleware. It chooses the URLs above in place of the site's."""

    def middleware(request: Any) -> Any:
        request.urlconf = __name__
        return get_response(request)

    return middleware


@cache
def floor() -> Send:
    client, url = Client(), f"/{User.objects.earliest('pk').pk}/"
    # A client keeps the middleware that was set at its first request.
    with override_settings(MIDDLEWARE=[f"{__name__}.route_to_floor"]):
        assert client.get(url).content.startswith(b"<p>")
    return lambda: client.get(url)


@dataclass(frozen=True)
class Cost:
    floor: float
    cpu: float
    wall: float
    queries: int

    @property
    def floors(self) -> float:
        return self.cpu / self.floor

    def row(self, label: str, *, floors: int | None = None, queries: int | None = None) -> Row:
        """`floors` and `queries` are the most that it may take."""
        limits = {"floors": (self.floors, floors), "queries": (self.queries, queries)}
        target = ", ".join(f"{most} {unit}" for unit, (_, most) in limits.items() if most)
        met = all(figure <= most for figure, most in limits.values() if most)
        figures = f"{self.wall * 1000:.0f} / {self.floors:.1f} / {self.queries}"
        return Row(label, figures, target, met)


def measure(prepare: Callable[[], Send]) -> Cost:
    """`prepare` sets each round up, untimed. A slow round counts against us: the request's time
    is a mean, and the floor's a median.
    """
    prepare()()  # the first use of a template or a module is paid once in a process's life
    send = prepare()
    with CaptureQueriesContext(connection) as captured:
        send()
    queries = len(captured)
    floors, times = [], []
    for _ in range(ROUNDS):
        send = prepare()
        floor()()  # untimed: a floor that follows other work is slower, which would flatter us
        floors += [_timed(floor())[0] for _ in range(FLOORS_A_ROUND)]
        times.append(_timed(send))
    cpu, wall = map(fmean, zip(*times, strict=True))
    return Cost(median(floors), cpu, wall, queries)


def _timed(send: Send) -> tuple[float, float]:
    cpu, wall = process_time(), perf_counter()
    send()
    return process_time() - cpu, perf_counter() - wall
