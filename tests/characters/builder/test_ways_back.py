"""Whatever a player can add without dice can be taken back, by a button that the page shows."""

from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser
from random import Random
from urllib.parse import urljoin

import pytest

from rulesapp.jidian.catalogue.fixtures import built_in as ji_dian
from rulesapp.percentile.catalogue.fixtures import built_in as percentile
from tests.characters.builder.panels import panel
from tests.characters.percentile.playing import check
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok

WAYS_BACK = ("Undo", "Withdraw", "Drop", "Remove", "Keep", "−")
NOT_ADDING = (*WAYS_BACK, "Roll", "Use", "Save", "Rename")


@dataclass
class Form:
    url: str | None
    # The values that each field may be sent with.
    fields: dict = field(default_factory=dict)
    # Each button's words, and what it adds to the fields.
    buttons: list = field(default_factory=list)


class Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self.select, self.button = [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.found.append(Form(attrs.get("hx-post")))
        elif tag == "input" and self.found and attrs.get("type") != "checkbox":
            stays_empty = attrs.get("type") == "hidden" or attrs["name"] in ("other", "rolled")
            typed = "" if stays_empty else "Okoro"
            self.found[-1].fields[attrs["name"]] = [attrs.get("value") or typed]
        elif "data-level" in attrs:
            self.level = int(attrs["data-level"])
        elif tag == "select":
            self.select = self.found[-1].fields.setdefault(attrs["name"], [])
        elif tag == "option" and self.select is not None:
            self.select += [] if attrs["value"] in ("", "*") else [attrs["value"]]
        elif tag == "button" and self.found and "why" not in attrs.get("class", ""):
            sent = {attrs["name"]: attrs["value"]} if "name" in attrs else {}
            # A dot has no words, and the test needs no more of those that add than the next.
            away = int(attrs["value"]) - self.level if "dot" in attrs.get("class", "") else 1
            if away == 0 or away > 1:
                return
            self.button = {"words": "−" * (away < 0), "url": attrs.get("hx-post"), "sent": sent}
            self.found[-1].buttons.append(self.button)

    def handle_data(self, data):
        if self.button:
            self.button["words"] += data

    def handle_endtag(self, tag):
        self.button = None if tag == "button" else self.button
        self.select = None if tag == "select" else self.select


class Row:
    """One catalogue entry in the builder, as its panel shows it."""

    def __init__(self, player, character, mode, entry):
        self.player, self.character, self.entry = player, character, entry
        self.at = f"{mode}/skills/"
        self.url = character.get_absolute_url() + self.at

    def buttons(self, detail=""):
        ref = f"{self.entry.kind}:{self.entry.key}:{detail}"
        page = panel(self.player, self.character, self.at, entry=ref).text
        for form in Forms(page).found:
            # English is the native language that the character came with.
            if form.fields.get("detail") == ["English"]:
                continue
            for button in form.buttons:
                if (url := button["url"] or form.url) is not None and "comment" not in url:
                    yield button["words"], urljoin(self.url, url), form.fields, button["sent"]

    def ways_back(self):
        """They are in the entry's own panel, or in that of a weapon or language under it."""
        build = self.player.load(self.character).build
        details = {e.detail for e in (*build.creation, *build.history) if e.key == self.entry.key}
        for detail in ("", *sorted(details - {"", "English"})):
            yield from (each for each in self.buttons(detail) if each[0].startswith(WAYS_BACK))

    def press(self, url, values):
        # A script would fetch the price again for the answers that were chosen.
        values = values | {"price": ""}
        return self.player.client.post(url, values, headers={"HX-Request": "true"}).status_code

    def adding(self):
        """Each button that adds, once with each level that its form offers."""
        for words, url, fields, sent in self.buttons():
            if not words.startswith(NOT_ADDING):
                for level in fields.get("level", [""]):
                    yield url, fields | {"level": [level]} | {k: [v] for k, v in sent.items()}

    def take_back(self):
        ways = self.ways_back()
        return any(self.press(url, fields | sent) < 300 for _, url, fields, sent in ways)


def holdings(player, character):
    """What is held, asked for or wished for, and what is left to spend."""
    loaded = player.load(character)
    build, digest = loaded.build, loaded.engine.digest(loaded.sheet)
    in_force = (e for e in (*build.creation, *build.standing, *build.wishes) if e.counts)
    return Counter(in_force), digest.numbers, loaded.sheet.xp.available


def add_and_take_back(character, mode, entries, random):
    """Returns how many additions were made."""
    player, added = Visitor(character.owner), 0
    before = holdings(player, character)
    for entry in entries:
        row = Row(player, character, mode, entry)
        offered = list(row.adding())
        for first in offered[:1] + offered[1:][-3:]:
            for url, fields in [first, *random.sample(more := list(row.adding()), len(more) > 0)]:
                added += row.press(url, {k: random.choice(v) for k, v in fields.items()}) < 300
            for _ in range(10):
                if holdings(player, character) == before:
                    break
                assert row.take_back(), f"Nothing takes back {entry.name}"
            assert holdings(player, character) == before, entry.name
    return added


@pytest.mark.parametrize("in_a_campaign", [False, True])
@pytest.mark.parametrize(("mode", "xp"), [("build", 0), ("build", 30), ("plan", 30)])
def test_in_ji_dian(db, mode, xp, in_a_campaign):
    random, catalogue = Random(f"{mode}{xp}{in_a_campaign}"), ji_dian()
    takes = ["Curious"] if xp else []
    campaign = CampaignFactory() if in_a_campaign else None
    character = CharacterFactory(campaign=campaign, takes=takes, xp=xp)
    traits = [*catalogue.boons.values(), *catalogue.hitches.values()]
    # A level that has a prerequisite of its own is where the way back is most easily lost.
    entries = [each for each in traits if any(e.type == "requires" for e in each.effects)]
    entries.append(catalogue.hitches["curious"] if xp else catalogue.boons["claim-to-hospitality"])
    for kind in (catalogue.boons, catalogue.hitches, catalogue.talents, catalogue.skills):
        entries += random.sample(list(kind.values()), 2)
    assert add_and_take_back(character, mode, entries, random) > 8


@pytest.mark.parametrize("xp", [0, 9])
def test_in_the_percentile_game(db, xp):
    random, skills = Random(xp), percentile().skills
    character = PercentileCharacterFactory(campaign=CampaignFactory(game="percentile"), xp=xp)
    entries = [skills[key] for key in ("hide", "swim", "pistols", "language")]
    assert add_and_take_back(character, "build", entries, random) > 6


def test_a_weapon_that_was_mistyped_at_a_check_can_be_renamed_and_dropped(db):
    character = PercentileCharacterFactory(campaign=CampaignFactory(game="percentile"), xp=1)
    player = Visitor(character.owner)
    before = holdings(player, character)
    ok(check(player, character, "Clubs: Wrnech", 22, 22))
    data = {"do": "rename", "skill": "clubs", "detail": "Wrnech", "name": "Wrench"}
    ok(player.post(character, "build/weapons/", **data))
    sheet = player.read(character)
    assert ("Clubs: Wrench" in sheet, "Wrnech" in sheet) == (True, False)
    assert Row(player, character, "build", percentile().skills["clubs"]).take_back()
    assert holdings(player, character) == before
