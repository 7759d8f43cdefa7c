"""Every kind of write is made in a random order, and none may leave a wrong summary in use."""

from random import Random

import pytest
from django.db import transaction

from campaigns.corrections.forms import WaiverForm
from campaigns.purses.approval import kit_version
from campaigns.summaries.refreshing import refresh_all_summaries
from characters.forms import fingerprint
from rulesapp.registry import PACKAGES
from tests.campaigns import test_interleaving as interleaving
from tests.campaigns.rules.changing import confirm, preview_house_rules, shown_form_values
from tests.campaigns.summaries.agreeing import assert_summaries_agree, stale_names

SEEDS, STEPS = range(5), 90
MOVES = {"rename": 1, "change_rules": 1, "rename_campaign": 1, "reverse_award": 2, "archive": 1}
MOVES |= {"send_back": 3}
JI_DIAN_MOVES = {"decide_kit": 3, "remove_kit": 2, "waive": 1}


class Table(interleaving.Table):
    def __init__(self, game, seed):
        super().__init__(game, seed)
        self.moves |= MOVES | (JI_DIAN_MOVES if self.is_ji_dian else {})

    def rename(self, sheet, keeper):
        sent = {"part": "name", "text": self.text(), "based_on": fingerprint(sheet.name)}
        return self.posts(keeper, sheet, "story/", **sent) or None

    def change_rules(self, sheet, keeper):
        rules = self.campaign.characters.first().ruleset.house_rules
        if self.is_ji_dian:
            new = {"subdual_per_vigor": 3 if rules.get("subdual_per_vigor") == 4 else 4}
        else:
            new = {"weapon_base_counts": str(not rules.get("weapon_base_counts", True)).lower()}
        previewed = preview_house_rules(self.staff, self.campaign, **new)
        return confirm(self.staff, previewed).status_code == 302

    def rename_campaign(self, sheet, keeper):
        shown = shown_form_values(self.staff, self.campaign, "settings/")
        sent = {name: value or "" for name, value in shown.items()} | {"name": self.text()}
        return self.staff.post(self.campaign, "settings/", **sent).status_code == 302

    def reverse_award(self, sheet, keeper):
        award = self.campaign.awards.first()
        return award and self.posts(
            self.staff, self.campaign, f"xp/{award.pk}/reverse/", reason="Oh"
        )

    def archive(self, sheet, keeper):
        if not self.posts(keeper, sheet, "archive/"):
            return None
        sheet.refresh_from_db()
        assert sheet.archived
        assert_summaries_agree(self.campaign)
        refresh_all_summaries()
        return self.posts(keeper, sheet, "bring-back/")

    def decide_kit(self, sheet, keeper):
        item = sheet.kit.filter(status="waiting").first()
        if item is None:
            return None
        sent = {"verdict": "approve", "version": kit_version(item)}
        return self.posts(self.staff, sheet, f"kit/{item.pk}/decide/", **sent)

    def remove_kit(self, sheet, keeper):
        item = sheet.kit.first()
        return item and self.posts(keeper, sheet, f"play/kit/{item.pk}/remove/")

    def waive(self, sheet, keeper):
        rule = self.random.choice(list(WaiverForm(None, loaded=self.staff.load(sheet)).rules))
        return self.posts(self.staff, sheet, "staff/exceptions/", rule=rule, reason="Plot") or None


@pytest.mark.parametrize("game", PACKAGES)
def test_summaries_agree_with_the_entries_after_every_kind_of_write(db, game, monkeypatch):
    monkeypatch.setattr("characters.percentile.rolling.randbelow", Random(0).randrange)
    made = set()
    for seed in SEEDS:
        with transaction.atomic():
            table = Table(game, seed)
            for _ in range(STEPS):
                # Each write meets fresh summaries, so one that moved no revision would be caught.
                refresh_all_summaries()
                assert stale_names(table.campaign) == []
                made.add(move := table.step())
                print(seed, move)
                assert_summaries_agree(table.campaign)
            transaction.set_rollback(True)
        if made >= set(table.moves):
            break
    assert set(table.moves) - made == set()
