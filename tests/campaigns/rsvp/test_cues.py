import pytest

from tests.characters.paper.reading import text
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok


@pytest.fixture
def comes(campaign, game, spinner):
    def comes(name, *takes, coming=True):
        character = CharacterFactory(campaign=campaign, name=name, takes=takes, xp=1)
        data = {"day": game.day, "character": character.pk, "coming": coming}
        ok(spinner.post(game, "coming/answer/", **data))
        return character

    return comes


def cues(staff, game, show):
    rows = staff.get(game, "coming/", show=show).context["rows"]
    return {answer.character.name: [cue.name for cue in found] for answer, found in rows}


def test_staff_see_the_rolls_and_hooks_of_those_who_come(campaign, game, comes, spinner):
    comes("Ada", "Insomnia", "Migraines", "Nightmares", "Curious")
    comes("Bo", "Enemy: Marshal Okoro", "Secret: A debt")
    comes("Cy", "Insomnia", "Enemy: The Baron", coming=False)
    assert cues(spinner, game, "rolls") == {"Ada": ["Insomnia", "Migraines", "Nightmares"]}
    assert cues(spinner, game, "hooks") == {"Bo": ["Enemy", "Secret 1"]}
    paper = text(spinner.get(campaign, f"print/games/{game.pk}/crib.pdf"))
    for words in (spinner.read(game, "coming/"), paper):
        assert all(each in words for each in ("Marshal Okoro", "Nightmares"))
        assert not any(each in words for each in ("The Baron", "Curious"))


def test_homebrew_chooses_which_hitches_those_are(campaign, game, comes, spinner):
    check = {"type": "check", "when": "At dusk", "failure": "You wander.", "each_game": True}
    changes = {"curious": {"plot_hook": True, "effects": [check]}, "enemy": {"plot_hook": False}}
    campaign.ruleset.homebrew = {"hitch": changes}
    campaign.ruleset.save()
    comes("Ada", "Curious")
    comes("Bo", "Enemy: Marshal Okoro")
    assert list(cues(spinner, game, "rolls")) == list(cues(spinner, game, "hooks")) == ["Ada"]


def test_staff_learn_no_secret_of_their_own_character(campaign, game, comes, spinner):
    wen = comes("Wen", "Amnesia")
    campaign.members.update(role="staff")
    own = Visitor(wen.owner)
    before = own.read(game, "coming/")
    ok(spinner.hide(wen, "Programmed"))
    ok(spinner.hide(wen, "Nightmares"))
    assert "1 must roll · 1 with plot hooks" in spinner.read(game, "coming/")
    assert "Programmed" in cues(spinner, game, "hooks")["Wen"]
    assert own.read(game, "coming/") == before
