"""Talent groups."""

from campaigns.jidian.homebrew.effects import SPECIALTY_HINT
from campaigns.jidian.homebrew.fields import SkillsField
from campaigns.rules.homebrew.fields import checkbox_field, line_field, number_field
from campaigns.rules.homebrew.forms import EntryForm
from campaigns.rules.homebrew.parts import JsonObjectForm, RowsSpec, Section
from rulesapp.catalogue.spec import LONGEST_LABEL
from rulesapp.jidian.catalogue.effects import HIGHEST_CP, LARGEST_BONUS
from rulesapp.jidian.catalogue.specs import MOST_PICKS, TalentGroup


class PickForm(JsonObjectForm):
    title = "Pick"
    SECTIONS = (Section("", "label count options open"),)

    label = line_field("What to call it", LONGEST_LABEL, help_text="Such as “Trade skill”.")
    count = number_field("How many they pick", 1, MOST_PICKS, initial=1)
    options = SkillsField(
        "From these", required=True, help_text="Where a skill needs a specialty, they pick one."
    )
    open = checkbox_field("Any other skill too, if staff approve")


class TalentGroupForm(EntryForm):
    spec, title, example = TalentGroup, "Talent group", "A knack for several skills"
    FIELDS_IN_SUMMARY = ("bonus", "skills", "picks")
    SECTIONS = (
        Section("", "name summary cp needs_approval"),
        Section("What it does", "bonus skills"),
        Section("Skills that the player picks", "picks"),
        Section("How players find it", "topic keywords aliases", folded=True),
    )
    ROWS = {"picks": RowsSpec({"": PickForm}, "Add a pick", MOST_PICKS)}

    cp = number_field("Cost in CP", 0, HIGHEST_CP)
    needs_approval = checkbox_field("Staff must approve it")
    bonus = number_field("Bonus", 1, LARGEST_BONUS, initial=1)
    skills = SkillsField("Skills that always get it", help_text=SPECIALTY_HINT)
