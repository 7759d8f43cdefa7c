"""The demo's rumours, sent through the form that staff use."""

from collections.abc import Iterable, Mapping

from campaigns.models import Member
from campaigns.rumours.forms import RumourForm


def send_rumours(sender: Member, rumours: Iterable[Mapping[str, str]]) -> None:
    for typed in rumours:
        preview = RumourForm(typed, member=sender)
        preview.full_clean()
        form = RumourForm({**typed, "confirmed": preview.confirmation}, member=sender)
        # A very small demo may have nobody for it to reach.
        if form.is_valid():
            form.save()
