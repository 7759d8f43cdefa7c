"""Characters that are carried over, made through the same gate as a spreadsheet's."""

from campaigns.importing.carrying import (
    CarriedCharacter,
    hold_carried,
    preview_carried,
    release_carried,
)
from characters.holding import holding_characters
from characters.story import Story
from rulesapp.engine.carried import CarriedSheet
from rulesapp.jidian import terms as jidian
from rulesapp.percentile import terms as percentile
from rulesapp.registry import JI_DIAN, PERCENTILE

ATTRIBUTES_BY_GAME = {JI_DIAN: jidian.ATTRIBUTES, PERCENTILE: percentile.ATTRIBUTES}


def carry(campaign, name="Juno Marsh", sheet=None, **rest):
    if sheet is None:
        attributes = ATTRIBUTES_BY_GAME[campaign.ruleset.game]
        sheet = CarriedSheet(dict.fromkeys(attributes, 3))
    preview = preview_carried(campaign, CarriedCharacter(Story(name), sheet, **rest))
    return save_carried(campaign, [preview], campaign.spinner)[0]


def save_carried(campaign, previews, by):
    with holding_characters() as holding:
        hold_carried(holding, previews, by)
        return release_carried(holding, campaign, previews, by)
