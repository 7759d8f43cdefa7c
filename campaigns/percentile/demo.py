"""The percentile game's sample campaign: a small crew, a few days into its story."""

from typing import Any

from campaigns import demo
from campaigns.downtime.demo import add_downtimes
from campaigns.models import Member
from characters.percentile.loading import LoadedCharacter, book_of, load
from characters.percentile.play import days
from characters.percentile.starting import starting_points
from characters.play.game_days import campaign_day
from characters.saving import save_character
from characters.story import Story
from rulesapp.engine.builds import Build
from rulesapp.percentile.play import checks, training
from rulesapp.percentile.play.attempts import prepare_attempt
from rulesapp.percentile.purchases import raising
from rulesapp.percentile.replay.replaying import typed_draft
from rulesapp.percentile.terms import Difficulty, Regime


class Demo(demo.Demo):
    def fill(self, characters: int) -> None:
        """The crew is always the one in the script, however many characters are asked for."""
        super().fill(len(self.script["crew"]))

    def add_character(self, member: Member, number: int) -> None:
        details = self.script["crew"][member.user.username]
        character = self.create_character_for(
            member, number, Story(**details["story"]), self._draft_from(details)
        )
        self.advance_to(details["stage"], character)
        self.add_notes(character, details)

    def _draft_from(self, details: dict[str, Any]) -> Build:
        book = book_of(self.campaign.ruleset)
        if "start" in details:
            return next(
                each.build for each in starting_points(book) if each.key == details["start"]
            )
        skills = {book.catalogue.parse(name): raises for name, raises in details["skills"].items()}
        return typed_draft(book, details["attributes"], details["native_languages"], skills)

    def add_events(self) -> None:
        ruleset = self.campaign.ruleset
        for number, steps in self.script["days"].items():
            now = campaign_day(ruleset)
            days.move_to_day(now, shown=now.number, to=int(number), ruleset=ruleset)
            for player, taken in steps.items():
                character = self.campaign.characters.get(owner__username=player)
                for step in taken:
                    by = self.staff if "unseen" in step else character.owner
                    assert by is not None
                    _take_step(load(character.pk, by), step)
        add_downtimes(self.campaign, self.staff)


def _take_step(loaded: LoadedCharacter, step: dict[str, Any]) -> None:
    sheet, dice = loaded.sheet, step["dice"]
    verb, name = next(iter(step.items()))
    ref = loaded.book.catalogue.parse(name)
    if verb == "train":
        save_character(loaded, build=training.record_training(sheet, ref, dice, Regime.CLASS))
    elif verb == "raise":
        save_character(loaded, build=raising.raise_skill(sheet, ref, dice=dice))
    else:
        tried = prepare_attempt(sheet, ref, Difficulty(step.get("at", Difficulty.NORMAL)))
        day = days.current_day(loaded, for_a_check=True)
        if verb == "unseen":
            check = checks.unseen_check(sheet, tried, dice, day)
            save_character(loaded, hidden=(*loaded.hidden, check))
        else:
            save_character(loaded, build=checks.record_check(sheet, tried, dice, day))
