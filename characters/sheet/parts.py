"""A sheet as fragments. Its heading and its story are the same in every game."""

from dataclasses import dataclass, replace

from django.utils.safestring import SafeString

from characters.games import character_games
from characters.kit.lines import belongings_fragment, belongings_of
from characters.loading import LoadedCharacter
from characters.models.character import Handedness
from characters.play.equipment import equipped_sheet
from characters.portraits.showing import portrait_html
from characters.sheet.fragments import Fragment
from characters.story import Story
from rulesapp.engine.protocol import Sheet
from rulesapp.engine.waivers import waivers_in_force


@dataclass(frozen=True, slots=True)
class Heading:
    name: str
    concept: str
    portrait: SafeString
    campaign: str
    state: str
    standing: str
    provisional: bool
    with_secrets: bool


def story_sections(story: Story) -> tuple[tuple[str, str], ...]:
    sections = {
        "Handedness": Handedness(story.handedness).label if story.handedness else "",
        "Gear": story.gear,
        "Background": story.background,
        "Notes": story.notes,
    }
    return tuple((heading, text) for heading, text in sections.items() if text)


def waiver_lines(sheet: Sheet) -> tuple[tuple[str, str], ...]:
    """What each allows, and why."""
    return tuple((waiver.note, waiver.reason) for waiver in waivers_in_force(sheet.build))


def sheet_parts(loaded: LoadedCharacter, *, with_secrets: bool = False) -> dict[str, Fragment]:
    character, engine = loaded.character, loaded.engine
    head = Heading(
        name=character.name,
        concept=character.concept,
        portrait=portrait_html(character, "large"),
        campaign=character.ruleset.name or engine.name,
        state=character.state,
        standing=character.state_in_words,
        provisional=character.is_provisional,
        with_secrets=with_secrets,
    )
    parts = character_games()[engine.key].sheet_parts
    sheet = equipped_sheet(loaded, with_secrets=with_secrets)
    own = parts(sheet, loaded.hidden if with_secrets else ())
    by_template = {
        "characters/sheet/_sheet.html": {
            "head": head,
            "exceptions": waiver_lines(loaded.sheet),
            "story": story_sections(replace(character.story, gear="")),
        },
        f"characters/{engine.package}/sheet.html": own,
    }
    return {
        name: Fragment(f"sheet-{name}", f"{template}#{name}", it)
        for template, shown in by_template.items()
        for name, it in shown.items()
    } | {"kit": belongings_fragment(belongings_of(loaded))}
