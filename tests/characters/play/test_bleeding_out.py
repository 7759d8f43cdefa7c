from datetime import timedelta

import pytest
from django.db.models import F

from tests.characters.play.helpers import playing
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok, refusal, remedy

MARK = "play/mark/"


def fell(character, *, minutes_ago):
    """With Might 2 and Vigor 2, four Hits start a clock of four minutes."""
    ok(Visitor(character.owner).post(character, MARK, kind="wound", amount=4))
    character.marks.update(made_at=F("made_at") - timedelta(minutes=minutes_ago))
    return character


def test_a_player_stabilizes_while_there_is_time(campaign):
    wen = fell(CharacterFactory(campaign=campaign, finished=True), minutes_ago=3)
    ok(Visitor(wen.owner).post(wen, MARK, kind="stabilize"))
    assert playing(wen).tally.body.dies_at is None


@pytest.mark.parametrize("treatment", [{"kind": "stabilize"}, {"kind": "heal", "amount": 1}])
def test_once_the_time_is_up_it_is_left_to_staff(campaign, treatment):
    wen = fell(CharacterFactory(campaign=campaign, finished=True), minutes_ago=5)
    assert "Only a Yarn Spinner" in refusal(Visitor(wen.owner).post(wen, MARK, **treatment, late=1))
    spinner = Visitor(campaign.spinner)
    asked = spinner.post(wen, MARK, **treatment)
    assert "The time is up" in refusal(asked)
    ok(spinner.post(wen, MARK, **treatment, **remedy(asked)))
    assert playing(wen).tally.body.dies_at is None


def test_outside_a_campaign_the_owner_is_told_and_decides(db):
    ada = fell(CharacterFactory(finished=True), minutes_ago=5)
    asked = Visitor(ada.owner).post(ada, MARK, kind="stabilize")
    ok(Visitor(ada.owner).post(ada, MARK, kind="stabilize", **remedy(asked)))
