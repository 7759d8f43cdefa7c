"""A long request shows its progress over its form, which keeps what was typed."""

from playwright.sync_api import expect

from characters.jobs import long_requests
from hitchpost.hosting.presence import running_as_worker
from tests.factories import CampaignFactory, CharacterFactory
from tests.jobs import run_jobs


def test_an_award_is_cancelled_and_then_given_through_its_job(phones, monkeypatch):
    monkeypatch.setattr(long_requests, "MOST_ENTRIES", 0)
    campaign = CampaignFactory()
    CharacterFactory(campaign=campaign, name="Ada Quill", finished=True)
    page = phones(campaign.spinner).open(campaign, "xp/").page
    progress, award = page.get_by_role("progressbar"), page.get_by_role("button", name="Award XP")
    page.get_by_label("Ada Quill").check()
    page.locator("[name=reason]").fill("Cleaning up")
    with running_as_worker():
        award.click()
        expect(progress).to_be_visible()
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_text("It is cancelled, and nothing was changed.")).to_be_visible()
        expect(page.locator("[name=reason]")).to_have_value("Cleaning up")
        award.click()
        expect(progress).to_be_visible()
        run_jobs()
        expect(page.get_by_text("Awarded.", exact=True)).to_be_visible()
    assert campaign.awards.get().reason == "Cleaning up"
