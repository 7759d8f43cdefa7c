"""Ji Dian's demo needs a Contact and some Influence before its downtimes."""

from django.contrib.auth.models import User

from campaigns.downtime import demo
from campaigns.models import Campaign
from characters.jidian.loading import load
from characters.saving import save_character
from rulesapp.engine.builds import Entry
from rulesapp.jidian.purchases.levelling import Granting
from rulesapp.jidian.terms import Kind


def add_downtimes(campaign: Campaign, staff: User) -> None:
    for boon in demo.script_for(campaign)["boons"]:
        choice = Entry(Kind.BOON, boon["key"], boon["detail"], boon["level"], reason="Met in play")
        for character in campaign.approved_characters.filter(owner__username=boon["player"]):
            loaded = load(character.pk, staff)
            save_character(loaded, build=Granting(loaded.sheet).choose(choice))
    demo.add_downtimes(campaign, staff)
