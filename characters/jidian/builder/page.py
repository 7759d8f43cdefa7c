"""Ji Dian Station's builder."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from characters.builder.modes import Mode
from characters.builder.page import Page, Points, Step
from characters.jidian.builder.dots import even_price
from characters.jidian.builder.forms import ChoiceForm, QuoteForm
from characters.jidian.builder.modes import shop_for
from characters.jidian.builder.review import review_context
from characters.jidian.builder.rows import STEP_OF_KIND, Rows
from characters.sheet.figures import Figure, figure_of
from rulesapp.engine.experience import opening_pool
from rulesapp.engine.problems import Problem
from rulesapp.jidian.play.challenges import STANDARD_SKILL_DIFFICULTY
from rulesapp.jidian.purchases.creation import Creation
from rulesapp.jidian.purchases.levelling import STEPPED, Levelling, lacks_picks
from rulesapp.jidian.purchases.shop import Shop
from rulesapp.jidian.purchases.waivable import LATE_TALENTS
from rulesapp.jidian.purchases.wishes import Planning
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import Kind, Pool
from rulesapp.jidian.wording import entry_title

# A problem that names no one entry is mended here.
STEP_OF_CODE = {"hitch-cap": "hitches", "exclusive": "boons", "attribute-zero": "attributes"}


class Builder(Page[Rulebook, Sheet]):
    standard_difficulty = STANDARD_SKILL_DIFFICULTY

    MODES = tuple(Mode)
    STEPS = (
        Step("concept", "Concept"),
        Step("attributes", "Attributes"),
        Step("boons", "Boons", "a boon"),
        Step("hitches", "Hitches", "a hitch"),
        Step("talents", "Talents", "a talent group"),
        Step("skills", "Skills", "a skill"),
        Step("review", "Review"),
    )

    @cached_property
    def shop(self) -> Shop:
        return shop_for(self.loaded, self.mode)

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.loaded, self.shop)

    @cached_property
    def steps(self) -> list[Step]:
        steps = {step.name: step for step in self.STEPS}
        if not self.is_creation:
            steps["review"] = Step("review", "Wishes")
            held = self.loaded.sheet.held
            has_picks_to_make = any(lacks_picks(held, talent.key) for talent in held.talents)
            if LATE_TALENTS not in held.waived and not has_picks_to_make:
                del steps["talents"]
        if self.mode == Mode.ADJUST:
            del steps["concept"], steps["review"]
        return list(steps.values())

    @property
    def is_creation(self) -> bool:
        return isinstance(self.shop, Creation)

    @property
    def has_opening_pool(self) -> bool:
        return not self.loaded.build.finished and opening_pool(self.loaded.build) > 0

    @property
    def level_price(self) -> int | None:
        return even_price(self.shop, Kind.SKILL if self.step.name == "skills" else Kind.ATTRIBUTE)

    @cached_property
    def points(self) -> Points:
        shop, sheet = self.shop, self.loaded.sheet
        if isinstance(shop, Creation):
            cp = sheet.cp
            limit = "past the cap, by an exception" if cp.cap_waived else f"up to {cp.hitch_cap}"
            why = f"Hitches are flaws that give CP, {limit}. These give {cp.from_hitches}."
            hitches = Figure("hitch CP", f"{cp.hitches_taken} of {cp.hitch_cap}", why)
            left = figure_of("CP left", cp.balance, subject="Character points (CP) left")
            return Points(shop.unit, (hitches, left), cp.left < 0)
        if isinstance(shop, Levelling) and shop.pool == Pool.OPENING:
            why = "This is XP already earned, to spend before approval. The cap doesn't touch it."
            return Points(shop.unit, (Figure("opening XP left", str(shop.funds), why),))
        xp, figures = sheet.xp, []
        if isinstance(shop, Planning):
            why = "Your whole wish list would cost this. Nothing is spent until you buy."
            figures.append(Figure("planned", str(shop.plan.price), why))
        elif xp.reserved:
            why = f"Requests that wait hold {xp.reserved} XP, leaving {xp.available} to spend."
            figures.append(Figure("reserved", str(xp.reserved), why))
        unspent = figure_of("XP unspent", xp.balance, subject="Experience points (XP) unspent")
        why = f"{unspent.why}. You can hold {xp.cap} at most."
        return Points(shop.unit, (*figures, replace(unspent, why=why)))

    def tap(self, data: Any) -> ChoiceForm:
        return ChoiceForm(data, loaded=self.loaded, mode=self.mode)

    def quote(self, data: Any) -> str:
        return QuoteForm(data, shop=self.shop).html()

    def review(self) -> dict[str, Any]:
        return review_context(self.loaded)

    def announcement(self, tap: ChoiceForm) -> str:
        book, choice = self.loaded.book, tap.choice
        if choice.level or choice.kind in STEPPED:
            return entry_title(book, choice)
        return f"Without {book.name(choice) or 'extra hitches'}"

    def step_that_mends(self, problem: Problem) -> str:
        if isinstance(problem.subject, tuple) and problem.code not in STEP_OF_CODE:
            return STEP_OF_KIND.get(problem.subject[0], "attributes")
        return STEP_OF_CODE.get(problem.code, "skills")
