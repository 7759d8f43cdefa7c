"""A button that takes something away asks first, unless there is another way back."""

import re
from pathlib import Path

TEMPLATES = Path(__file__).parent.parent / "templates"
BUTTON = re.compile(r"<button(?P<tag>(?:\{%.*?%\}|[^>])*)>(?P<label>.*?)</button>", re.DOTALL)
LOSS = re.compile(
    r"(?:^|%\})(Retire|Step down|Drop|Delete|Remove|Revoke|Discard|Take it|Take out|Call it off"
    r"|End|Leave|Withdraw|Cancel|Clear|Archive)\b"
)
WAYS_BACK = {
    ("campaigns/downtime/release.html", "End"): "This is the preview's confirmation.",
    ("account/email.html", "Remove"): "The same page adds an address.",
    ("characters/jobs/job.html", "Cancel"): "Nothing has changed yet, and it can be started again.",
    ("campaigns/nights/edit.html", "Cancel"): "Put it back on.",
    ("campaigns/jidian/scenes/_actor.html", "Take out"): "Add it again: its wounds are its own.",
    ("campaigns/review/_taking.html", "Take it"): "Let go.",
    ("campaigns/team/password_link.html", "Revoke"): "The same page makes another.",
    ("campaigns/rules/changes.html", "Take it"): "A preview comes first.",
    ("campaigns/rules/homebrew/_parts.html", "Remove"): "The form is not saved yet.",
    ("campaigns/rules/homebrew/entry.html", "Withdraw"): "A preview comes first.",
    ("campaigns/rules/homebrew/entry.html", "Delete"): "A preview comes first.",
    ("campaigns/rules/preview.html", "Take it"): "This is the preview's confirmation.",
    ("characters/builder/review.html", "Take it"): "Hand it in again.",
    ("characters/history/history.html", "Withdraw"): "The history keeps the request's words.",
    ("characters/jidian/entry.html", "Withdraw"): "The history keeps the request's words.",
    ("characters/jidian/review.html", "Remove"): "Wish for it again.",
    ("characters/percentile/draft.html", "Remove"): "A draft can add it again.",
    ("characters/base.html", "Archive"): "Bring back.",
}


def test_every_button_that_takes_something_away_asks_or_has_a_way_back():
    unasked = {
        (path.relative_to(TEMPLATES).as_posix(), verb)
        for path in TEMPLATES.rglob("*.html")
        for button in BUTTON.finditer(path.read_text(encoding="utf-8"))
        if "data-confirm" not in button["tag"]
        for verb in LOSS.findall(button["label"])
    }
    assert unasked == set(WAYS_BACK)
