"""Every kind of page fits a phone, with its menus and sections open, and with large text too."""

from collections import defaultdict
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import resolve

from campaigns.models import Campaign
from hitchpost.demo import add_demo
from tests.crawling import crawl
from tests.visitors import Visitor, ok

HAS_TEXT_SIZE = "size => getComputedStyle(document.body).fontSize === `${size}px`"
# This returns what sticks out of the screen. A box that scrolls by itself hides nothing.
STICKING_OUT = """() => {
  const width = document.documentElement.clientWidth;
  const isOut = (each) => {
    const box = each.getBoundingClientRect();
    return each.checkVisibility() && box.width > 1 && (box.right > width + 1 || box.left < -1);
  };
  const isClipped = (each) => each && each !== document.body
    && (getComputedStyle(each).overflowX !== "visible" || isClipped(each.parentElement));
  const nameOf = (each) => each.localName + (each.id ? `#${each.id}` : `.${each.classList}`);
  const found = new Set();
  const look = () => {
    const out = [...document.querySelectorAll("body *")].filter((each) => isOut(each) && !isClipped(each.parentElement));
    for (const each of out) if (!out.includes(each.parentElement)) found.add(`${nameOf(each.parentElement)} > ${nameOf(each)}`);
    if (!out.length && document.documentElement.scrollWidth > width) found.add("some text");
  };
  look();
  for (const each of document.querySelectorAll("details")) each.open = true;
  look();
  for (const each of document.querySelectorAll(".switcher button, #usual [data-card]")) { each.click(); look(); }
  return [...found].slice(0, 5);
}"""  # noqa: E501


def kind_of(url):
    """The builder's steps differ, but its panel is the same on each, and so are all the rules."""
    parts = urlsplit(url)
    match = resolve(parts.path)
    if "/rules/" in url:
        return match.kwargs.get("section")
    return match.view_name, *(parse_qs(parts.query) or [match.kwargs.get("step")])


def one_of_each_kind(visitor, start, kinds):
    for url, response in crawl(visitor.client, start, always_follow="\0", seen=set()):
        if response["Content-Type"].startswith("text/html") and kind_of(url) not in kinds:
            kinds.add(kind_of(url))
            yield url


@pytest.mark.parametrize("game", [0, 1], ids=["ji-dian", "percentile"])
def test_nothing_leaves_the_screen(new_page, sign_in, game):
    demo = add_demo(password="", characters=6).demos[game]
    campaign = Campaign.objects.get(pk=demo.campaign.pk)
    first, *_, last = campaign.approved_characters.exclude(owner=None).order_by("created_at")
    staff, player = Visitor(demo.staff), Visitor(first.owner)
    ok(staff.post(last, "campaign/retire/", epitaph="Unforgettable" * 5, shown="on"))
    ok(player.post(first, "copy/"))
    draft = player.user.characters.latest("created_at").get_absolute_url()
    kinds = set()
    visits = {
        player: list(one_of_each_kind(player, first.get_absolute_url(), kinds)),
        staff: list(one_of_each_kind(staff, campaign.get_absolute_url(), kinds)),
    }
    steps = ("attributes", "skills", "review")
    visits[player] += [f"{draft}delete/", *(f"{draft}build/{step}/" for step in steps)]
    faults = defaultdict(list)
    for visitor, urls in visits.items():
        page = new_page()
        sign_in(page, visitor.user)
        settings = page.context.new_cdp_session(page)
        for url in urls:
            page.goto(url)
            for size in (16, 32):
                settings.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
                page.wait_for_function(HAS_TEXT_SIZE, arg=size)
                for out in page.evaluate(STICKING_OUT):
                    faults[f"{out}, with text of {size} px"].append(url)
    assert len(kinds) > 40
    assert not faults, "\n".join(f"{what}, as on {urls[0]}" for what, urls in faults.items())
