"""A percentile character at the review desk. The GM judges it whole: no single choice waits."""

from collections import Counter

from campaigns.percentile import unseen
from campaigns.review import desk
from characters.percentile.play.log import LoggedCheck, logged_check
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import Kind
from rulesapp.percentile.wording import describe_entry
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import count_in_words


class Card(desk.Card[Rulebook, Sheet]):
    @property
    def summary(self) -> list[tuple[str, str]]:
        sheet = self.loaded.sheet
        chosen = (e for e in sheet.build.creation if e.kind == Kind.ATTRIBUTE)
        held = [line for line in sheet.skills if line.raises or line.xp.total]
        rolled = [line for line in held if not line.skill.knowledge]
        lists = {
            "Attributes": [describe_entry(sheet.book, entry) for entry in chosen],
            "Native languages": sheet.native_languages,
            "Skills": [_skill_in_brief(line) for line in rolled if not line.skill.is_group],
            "Weapons": [_skill_in_brief(line) for line in rolled if line.skill.is_group],
            "Knowledge": [_skill_in_brief(line) for line in held if line.skill.knowledge],
        }
        return [(heading, " · ".join(words)) for heading, words in lists.items() if words]

    @property
    def past_in_words(self) -> str:
        sheet = self.loaded.sheet
        standing, kinds = sheet.build.standing, Counter[str]()
        for entry in standing:
            kinds[entry.kind] += entry.credit
        checks = sum(entry.kind == Kind.CHECK for entry in standing)
        raises = sum(entry.kind == Kind.RAISE for entry in standing)
        held = sum(entry.credit for entry in sheet.build.creation if entry.kind == Kind.HELD_XP)
        sources = {
            "before it was carried over": sheet.build.xp_spent_elsewhere + held,
            "as an opening pool": sheet.initial.opening,
            f"from {count_in_words(checks, 'check')}": kinds[Kind.CHECK] + kinds[Kind.DAY_XP],
            "from training": kinds[Kind.TRAINING],
            "as bonus xp": kinds[Kind.AWARD] - sheet.initial.opening,
            "as refunds": kinds[Kind.REFUND],
        }
        earned = [f"{amount} {source}" for source, amount in sources.items() if amount]
        on_skills = sum(line.xp.total for line in sheet.skills)
        return (
            f"{sum(sources.values())} xp earned{f' ({list_in_words(earned)})' if earned else ''}, "
            f"{count_in_words(raises, 'raise')} in play for {-kinds[Kind.RAISE]} xp, "
            f"and {on_skills} xp on its skills and {sheet.bonus_xp} bonus xp still to spend"
        )

    @property
    def unrevealed_checks(self) -> list[LoggedCheck]:
        rolls = reversed(unseen.unrevealed_rolls(self.loaded))
        return [logged_check(self.loaded.book, entry) for entry in rolls]


def _skill_in_brief(line: SkillLine) -> str:
    value = f" {line.skill.shown(line.total.value)}"
    value += f" (+{line.xp.total} xp)" if line.xp.total else ""
    return line.name + value.replace(" ", "\N{NO-BREAK SPACE}")
