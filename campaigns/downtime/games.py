"""What each game brings to downtime's pages."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from campaigns.games import campaign_games

if TYPE_CHECKING:
    from campaigns.downtime.actions import ActionForm
    from campaigns.downtime.results import RollForm
    from campaigns.models.downtime import DowntimeAction
    from rulesapp.engine.builds import Build
    from rulesapp.models import Ruleset


@dataclass(frozen=True, kw_only=True)
class DowntimeGame:
    action_form: type[ActionForm]
    roll_form: type[RollForm]
    # Staff can list the actions by this, such as "sphere".
    group_noun: str
    # This lists a loaded character's numbers in a few lines, each with its heading.
    numbers: Callable[[Any], list[tuple[str, str]]]
    # Staff say how many weeks each downtime lasts.
    has_weeks: bool = False
    # Where an action's rolls change the sheet, this returns the new build, and its gain in words.
    apply_rolls: Callable[[Any, DowntimeAction], tuple[Build, str]] | None = None


def downtime_game(ruleset: Ruleset) -> DowntimeGame:
    return campaign_games()[ruleset.game].downtime
