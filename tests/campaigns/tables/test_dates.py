from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from campaigns.tables.dates import Order, order_shown, parse_moment


def read(cell, order=Order.MONTH_FIRST):
    return parse_moment(cell, order, year=2026, zone=ZoneInfo("America/Los_Angeles"))


def test_a_date_is_read_however_it_is_written():
    for cell in (
        *("2026-12-26", "2026/12/26", "12/26/2026", "26/12/26", "26.12.2026", "12/26", "46382"),
        *("26 Dec 2026", "Saturday, December 26th, 2026", "26-Dec", "2026年12月26日"),
        "2026-12-26 00:00:00",
    ):
        assert read(cell) == datetime.combine(date(2026, 12, 26), time.min), cell


def test_a_timestamp_is_put_on_the_local_clock():
    for cell in (
        *("12/26/2026 18:00:00", "2026/12/26 6:00:00 PM CST", "Dec 26, 2026 at 6:00 p.m."),
        *("2026-12-27T02:00:00.000Z", "2026-12-27 02:00 UTC", "2026-12-27T07:30:00+05:30"),
        *("2026/12/26 8:00:00 PM GMT-6", "46382.75"),
    ):
        assert read(cell) == datetime.combine(date(2026, 12, 26), time(18)), cell


@pytest.mark.parametrize(
    "cell", ["", "3", "May", "3.5", "18:45", "31/31/2026", "Dock 9", "555-123-4567", "1001"]
)
def test_other_text_is_no_date(cell):
    assert read(cell) is None


def test_one_date_can_show_the_order_of_all():
    assert [read("3/4/2026", order).month for order in Order] == [4, 3]
    assert order_shown(["3/4/2026", "2026-03-04"]) is None
    assert order_shown(["3/4/2026", "13/4/2026"]) == order_shown(["3.4.2026"]) == Order.DAY_FIRST
    assert order_shown(["3/4/2026", "4/13/2026 18:00"]) == Order.MONTH_FIRST
