import pytest

from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok


@pytest.fixture
def cast(campaign, spinner):
    takes = {
        "Ada": ["Surgery 3", "Guns: Rifle 2", "Politics", "Cultural Adaptability"],
        "Bo": ["Surgery 2", "Influence: Underworld 2", "Enemy: A marshal", "Might 4"],
        "Cy": ["Amnesia", "Influence: Politics"],
    }
    made = {n: CharacterFactory(campaign=campaign, name=n, takes=t) for n, t in takes.items()}
    ok(spinner.hide(made["Cy"], "Enemy: A twin"))
    return made


def test_the_roster_answers_who_has(campaign, spinner, cast):
    answers = {
        "Surgery": "Ada Bo",
        "surgery 3 or more": "Ada",
        "Underworld influence": "Bo",
        "Influence: Underworld 3": "",
        "an Enemy?": "Bo Cy",
        "Guns 2+": "Ada",
        "guns: rifles": "Ada",
        "Politics": "Ada Cy",
        "Charisma": "Ada",
        "Guns: Rifle, Enemy": "Ada Bo Cy",
        "Rifle": "Ada",
        "Might 3": "Bo",
        "Amnesia, Surgery 3": "Ada Cy",
    }
    for asked, expected in answers.items():
        lines = spinner.get(campaign, "roster/", has=asked).context["lines"]
        assert " ".join(sorted(line.name for line in lines)) == expected, asked


@pytest.mark.parametrize("page", ["roster/", "desk/"])
def test_a_poll_is_empty_until_something_changes(campaign, spinner, cast, page):
    seen = spinner.get(campaign, page).context["revision"]
    assert spinner.poll(campaign, page, seen).status_code == 204
    Visitor(cast["Ada"].owner).hand_in(cast["Ada"])
    assert "Submitted" in spinner.poll(campaign, page, seen).text


def test_the_roster_says_how_it_read_a_slip(campaign, spinner):
    assert "taken to mean Surgery" in spinner.read(campaign, "roster/", has="Surgry")
