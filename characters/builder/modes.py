"""The purpose that the builder's controls serve."""

from enum import StrEnum

from django.urls import register_converter
from django.urls.converters import StringConverter


class Mode(StrEnum):
    # Both creation and levelling, so that an open page follows an approval.
    BUILD = "build"
    # A veteran's draft, spending its opening pool.
    SPEND = "spend"
    PLAN = "plan"
    # Staff grant and revoke.
    ADJUST = "adjust"


class ModeConverter(StringConverter):
    regex = "|".join(Mode)


register_converter(ModeConverter, "builder_mode")
