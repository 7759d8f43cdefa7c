"""Where in the builder a request is: the purpose that its controls serve, and the section."""

from enum import StrEnum

from django.urls import register_converter
from django.urls.converters import StringConverter

from characters.loading import Loaded
from rulesapp.jidian.creation import Creation
from rulesapp.jidian.levelling import Granting, Levelling
from rulesapp.jidian.shop import Shop
from rulesapp.jidian.wishes import Planning


class Mode(StrEnum):
    # With CP until creation ends and with XP after, so that an open page follows an approval.
    BUILD = "build"
    # A veteran's draft, spending its opening pool.
    SPEND = "spend"
    PLAN = "plan"
    # Staff grant and revoke.
    ADJUST = "adjust"


TABS = ("concept", "attributes", "boons", "hitches", "talents", "skills", "review")


class ModeConverter(StringConverter):
    regex = "|".join(Mode)


class TabConverter(StringConverter):
    regex = "|".join(TABS)


register_converter(ModeConverter, "builder_mode")
register_converter(TabConverter, "builder_tab")


def is_open_to(loaded: Loaded, mode: Mode) -> bool:
    return loaded.as_staff if mode == Mode.ADJUST else loaded.is_keeper


def shop_for(loaded: Loaded, mode: Mode) -> Shop:
    if mode == Mode.ADJUST:
        return Granting(loaded.sheet)
    if mode == Mode.PLAN:
        return Planning(loaded.sheet)
    if mode == Mode.SPEND or loaded.build.finished:
        return Levelling(loaded.sheet)
    return Creation(loaded.sheet)
