from collections import defaultdict
from datetime import UTC, date, datetime, time
from io import BytesIO
from zoneinfo import ZoneInfo

import pytest
from django.test.signals import template_rendered
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from campaigns.models import Campaign
from characters.history.lines import load_authorship
from hitchpost.cli import main
from rulesapp.registry import FIRST_GAME
from tests.campaigns.nights.steps import check_in, confirm, preview_award
from tests.campaigns.rules.changing import shown_form_values
from tests.factories import CampaignFactory, CharacterFactory
from tests.test_access import access_setup, game_of, routes  # noqa: F401
from tests.visitors import Visitor, ok, refusal, words

LOS_ANGELES, SYDNEY, CHICAGO = "America/Los_Angeles", "Australia/Sydney", "America/Chicago"


@pytest.fixture
def clock(monkeypatch):
    """Sets the time, as a clock in that zone shows it."""

    def set_to(shown, zone):
        now = datetime.fromisoformat(shown).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)
        return now

    yield set_to
    timezone.deactivate()  # loading a character outside a request leaves its zone in force


def browsing_from(zone, visitor):
    visitor.client.cookies["time_zone"] = zone
    return visitor


@pytest.mark.parametrize(
    ("zone", "shown", "tonight", "begun"),
    [
        (LOS_ANGELES, "2026-03-07 18:59", 7, 6),
        (LOS_ANGELES, "2026-03-07 20:13", 7, 7),
        (LOS_ANGELES, "2026-03-07 22:00", 7, 7),
        # The clocks go forward that night.
        (LOS_ANGELES, "2026-03-08 05:59", 7, 7),
        (LOS_ANGELES, "2026-03-08 06:00", 8, 7),
        (LOS_ANGELES, "2026-03-08 19:00", 8, 8),
        (CHICAGO, "2026-03-07 23:30", 7, 7),
        (SYDNEY, "2026-03-07 09:00", 7, 6),
        (SYDNEY, "2026-03-07 19:00", 7, 7),
        ("Etc/GMT+12", "2026-03-09 05:59", 8, 8),
    ],
)
def test_which_game_is_on_goes_by_the_campaigns_clocks(
    campaign, clock, zone, shown, tonight, begun
):
    games = {n: campaign.games.create(day=date(2026, 3, n), starts=time(19)) for n in (6, 7, 8)}
    campaign.ruleset.set_time_zone(zone)
    clock(shown, zone)
    assert campaign.games.tonight() == campaign.games.up_to_the_next()[0] == games[tonight]
    assert campaign.games.latest_begun() == games[begun]


@pytest.mark.parametrize(
    ("zone", "hour"), [(LOS_ANGELES, "20:13"), (CHICAGO, "22:00"), (SYDNEY, "09:00")]
)
def test_game_night_has_one_date_wherever_its_reader_is(campaign, clock, zone, hour):
    campaign.ruleset.set_time_zone(zone)
    now = clock(f"2026-03-07 {hour}", zone)
    spinner = browsing_from("Europe/London", Visitor(campaign.spinner))
    ada = CharacterFactory(campaign=campaign, xp=1)
    ada.entries.update(made_at=now)
    game = campaign.games.create(day=date(2026, 3, 7), title="Lights out")
    assert "Tonight Lights out" in spinner.read(campaign)
    assert 'name="dated" value="2026-03-07"' in spinner.get(campaign, "xp/").text
    assert "still to come" in words(spinner.award(campaign, 3, ada, dated="2026-03-08"))
    check_in(spinner, game, ada)
    confirm(spinner, preview_award(spinner, game, {ada: ""}))
    assert spinner.read(ada, "history/").count("7 Mar 2026") == 2
    paper = spinner.client.get(reverse("characters:sheet_pdf", args=[ada.pk])).getvalue()
    assert "7 Mar 2026" in PdfReader(BytesIO(paper)).pages[0].extract_text()
    export = spinner.get(campaign, "exports/xp.csv")
    assert "2026-03-07" in export["Content-Disposition"]
    assert export.text.count("2026-03-07") == 2


def test_the_command_awards_the_game_that_has_begun_in_the_campaigns_zone(
    campaign, clock, monkeypatch, tmp_path
):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # put back after main() sets it
    monkeypatch.setattr("hitchpost.hosting.install.prepare_install", lambda: None)
    campaign.ruleset.set_time_zone(LOS_ANGELES)
    CharacterFactory(campaign=campaign, name="Ada Quill", xp=1)
    for day in (7, 8):
        campaign.games.create(day=date(2026, 3, day))
    clock("2026-03-07 22:00", LOS_ANGELES)
    (file := tmp_path / "list.csv").write_text("Character\nAda Quill")
    assert main(["award", campaign.slug, str(file), "--game", "2026-03-08"]) == 1
    assert main(["award", campaign.slug, str(file)]) == 0
    assert campaign.awards.get().dated == date(2026, 3, 7)


def test_outside_a_campaign_the_day_is_the_browsers(db, clock):
    clock("2026-03-07 20:13", LOS_ANGELES)
    ada = CharacterFactory(finished=True)
    player = Visitor(ada.owner)
    for zone, day in [(LOS_ANGELES, 7), (SYDNEY, 8), ("../../etc/passwd", 8), ("America", 8)]:
        page = browsing_from(zone, player).get(ada, "history/")
        assert f'value="2026-03-0{day}"' in page.text
    record = {"amount": 3, "reason": "A game"}
    browsing_from(LOS_ANGELES, player)
    assert "still to come" in refusal(
        player.post(ada, "history/record/", dated="2026-03-08", **record)
    )
    ok(player.post(ada, "history/record/", dated="2026-03-07", **record))


def test_characters_listed_together_keep_their_own_campaigns_days(db, clock):
    now = clock("2026-03-07 20:13", LOS_ANGELES)
    days = {}
    for zone, day in [(LOS_ANGELES, 7), (SYDNEY, 8)]:
        campaign = CampaignFactory()
        campaign.ruleset.set_time_zone(zone)
        character = CharacterFactory(campaign=campaign, xp=1)
        character.entries.update(made_at=now)
        days[character] = day
    made = load_authorship(*(character.pk for character in days))
    for character, day in days.items():
        assert made[character.entries.get(kind="award").pk].when.day == day


@pytest.mark.parametrize(
    ("browser", "stored"),
    [(LOS_ANGELES, LOS_ANGELES), ("Asia/Calcutta", "Asia/Calcutta"), ("Mars/Olympus", "")],
)
def test_a_new_campaign_takes_its_founders_zone(player, browser, stored):
    browsing_from(browser, player)
    form = player.client.get("/campaigns/new/").context["form"]
    player.client.post("/campaigns/new/", {f.name: f.value() or "Dock" for f in form})
    campaign = Campaign.objects.get(slug="dock")
    assert (
        campaign.ruleset.time_zone == shown_form_values(player, campaign, "settings/")["time_zone"]
    )
    assert campaign.ruleset.time_zone == stored
    assert ("Where do you play?" in player.read(campaign)) == (not stored)


def test_an_older_campaign_keeps_the_sites_zone_until_staff_confirm(
    campaign, spinner, player, settings
):
    settings.TIME_ZONE = CHICAGO
    home = browsing_from(SYDNEY, spinner).get(campaign)
    assert "dates follow America/Chicago" in words(home)
    assert f'<option value="{SYDNEY}" selected>' in home.text
    assert "Where do you play?" not in player.read(campaign)
    shown = shown_form_values(spinner, campaign, "settings/")
    refused = spinner.post(campaign, "settings/", **shown | {"time_zone": "Mars/Olympus"})
    assert "Select a valid choice" in words(refused)
    ok(spinner.post(campaign, "settings/", **shown | {"time_zone": SYDNEY}))
    assert Campaign.objects.get().ruleset.zone == ZoneInfo(SYDNEY)
    assert "Where do you play?" not in spinner.read(campaign)


def test_every_page_of_a_campaign_or_its_character_is_drawn_in_its_zone(access_setup):  # noqa: F811
    clients, arguments, character = access_setup
    character.ruleset.set_time_zone(SYDNEY)
    staff, zones = clients["owner"], defaultdict(set)

    def note_zone(**details):
        zones[name].add(timezone.get_current_timezone_name())

    template_rendered.connect(note_zone)
    for name, needs in routes():
        url = reverse(name, kwargs={argument: arguments[argument] for argument in needs})
        # A shared view sets the zone before it knows the game, so one game is enough for it.
        is_this_games = (game_of(url) or FIRST_GAME) == character.ruleset.game
        if is_this_games and {"pk", "slug"} & set(needs) and staff.get(url).status_code != 200:
            zones.pop(name, None)
    template_rendered.disconnect(note_zone)
    assert {"campaigns:desk", "campaigns:table"} & zones.keys()
    assert [name for name, used in zones.items() if used != {SYDNEY}] == []


def test_a_campaigns_zone_ends_with_its_request(campaign, spinner):
    campaign.ruleset.set_time_zone(SYDNEY)
    spinner.read(campaign)
    assert timezone.get_current_timezone() == timezone.get_default_timezone()
