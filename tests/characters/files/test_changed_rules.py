"""Random characters under random changes of the rules: what they keep, on the site and in files."""

from contextlib import suppress
from dataclasses import replace

import pytest

from characters.files import read_character, write_character
from characters.jidian.sheet_view import sheet_part_data
from characters.story import Story
from characters.transfer.arrival import as_imported
from rulesapp.engine import waivers
from rulesapp.engine.builds import Entry
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew
from rulesapp.jidian.game import ENGINE
from rulesapp.jidian.purchases.creation import blank_build
from rulesapp.jidian.purchases.levelling import Levelling
from rulesapp.jidian.purchases.wishes import plan_wishes
from rulesapp.jidian.sheet.sheet import evaluate
from tests.characters.files.random_histories import RandomCharacter

# No change below touches it, and no character buys it by chance.
UNRELATED = {
    "x-yodel": {
        "name": "Yodel",
        "summary": "Makers up.",
        "attributes": ["Might"],
    }
}


class CharacterUnderHomebrew(RandomCharacter):
    def change_homebrew(self):
        """Change what the character has had, in each way that could go against it."""
        pick, standard = self.random.choice, self.book.catalogue.standard
        entries = self.build.creation + self.build.history
        had = sorted(
            {(str(e.kind), e.key) for e in entries if e.key in standard.by_kind.get(e.kind, ())}
        )
        skills = [key for kind, key in had if kind == "skill"] or ["dodge"]
        traits = [
            {"levels": [{"cp": self.random.randint(0, 3)}], "effects": []},
            {"family": "appearance", "repeatable": False},
            {"repeatable": False, "price_questions": []},
            {"family": ""},
            {"effects": [{"type": "requires", "boons": ["ambidexterity"]}]},
            {"effects": [{"type": "forbids", "skills": [pick(skills)]}]},
            {"detail": {"prompt": "Which?", "choices": ["One", "Two"]}},
        ]
        ways = {
            "skill": [
                {"requires": ["riding"]},
                {"specialty": "required"},
                {"specialty": "none", "specialties": [], "specialty_aliases": {}},
            ],
            "boon": traits,
            "hitch": traits,
            "talent": [{"cp": 1}, {"picks": []}],
        }
        homebrew = {"skill": dict(UNRELATED)}
        for kind, key in self.random.sample(had, min(6, len(had))):
            change = pick([*ways[kind], {"withdrawn": True}])
            with suppress(HomebrewError):
                more = {kind: {**homebrew.get(kind, {}), key: change}}
                homebrew = checked_homebrew(standard, homebrew | more)
        self.book = replace(self.book, catalogue=standard.with_homebrew(homebrew))

    def waive(self):
        rule = self.random.choice(list(ENGINE.waivable_rules(self.sheet)))
        return waivers.add_waiver(self.build, rule, reason="For the plot")

    def end_a_waiver(self):
        return waivers.end_waivers(self.build, waivers.waivers_in_force(self.build)[:1])

    def refund(self):
        due = ENGINE.refunds.refunds_due(self.sheet)
        return ENGINE.refunds.add_refund(self.sheet, due[0].entry, due[0].amount) if due else None


def kept(sheet):
    held = sorted((e.kind, e.key, e.detail, e.level, e.picks) for e in sheet.held.entries.values())
    return held, sheet.cp.spent, sheet.cp.from_hitches, sheet.xp.spent, sheet.xp.unspent


def approved(seed):
    life = CharacterUnderHomebrew(seed)
    while not life.build.finished:
        life.build = blank_build()
        life.make_moves(25, [life.choose] * 10 + [life.waive])
        life.make_moves(len(life.build.waiting), [life.decide])
        life.make_moves(1, [lambda: ENGINE.creation.finish_creation(life.sheet)])
    return life


@pytest.mark.parametrize("seed", range(10))
def test_under_any_rules_an_approved_character_keeps_everything_and_plays_on(seed):
    life = approved(seed)
    playing = [life.buy] * 6 + [life.award] * 2 + [life.grant, life.wish, life.decide, life.undo]
    staff = [life.waive, life.end_a_waiver, life.refund, life.refund, life.reverse]
    for _ in range(3):
        before = life.make_moves(30, playing + staff)
        life.change_rules()
        life.change_homebrew()
        sheet = life.sheet
        assert kept(sheet) == kept(before)
        assert sheet.problems == []
        assert all(notice.message for notice in sheet.notices)
        assert all(ENGINE.wording.describe_entry(life.book, entry) for entry in life.build.history)
        assert len(plan_wishes(sheet).steps) <= len(life.build.wishes)
        assert sheet_part_data(sheet, ())["traits"]
        obstacles = {each.code for each in Levelling(sheet).obstacles(Entry("skill", "x-yodel"))}
        assert obstacles == (set() if sheet.attributes["Might"] else {"attribute-zero"})

        again = read_character(write_character(Story("Wen"), sheet).encode())
        assert again.problems == []
        assert kept(again.sheet) == kept(sheet)
        assert kept(evaluate(again.sheet.book, as_imported(again)[0])) == kept(sheet)
        assert ENGINE.refunds.refunds_due(again.sheet) == ENGINE.refunds.refunds_due(sheet)
        assert waivers.waived_rules(again.sheet.build) == waivers.waived_rules(life.build)

    life.make_moves(len(ENGINE.refunds.refunds_due(life.sheet)), [life.refund])
    assert ENGINE.refunds.refunds_due(life.sheet) == []
