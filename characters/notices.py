"""Email when something starts to wait for a player or for staff, where a mail server is set."""

import logging
from collections.abc import Iterable
from functools import partial

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mass_mail
from django.db import transaction

from characters.loading import STAFF_PERMISSION
from characters.models import Character, State
from rulesapp.names import tidy

logger = logging.getLogger(__name__)


def send_if_new(before: Character, after: Character) -> None:
    """One message for each wait, however many items join it."""
    if not settings.MAIL_ENABLED:
        return
    if after.waiting_since and not before.waiting_since:
        staff = User.objects.with_perm(STAFF_PERMISSION, obj=after, backend=settings.STAFF_BACKEND)
        others = (user for user in staff if user.pk != after.owner_id)
        _send(others, f"{after.name} is waiting for a {after.engine.staff_title}", after)
    verdict = before.state == State.SUBMITTED and after.state in (State.APPROVED, State.SENT_BACK)
    if after.has_news and after.owner and verdict:
        _send([after.owner], f"{after.name} has been {after.standing.lower()}", after)
    elif after.has_news and after.owner and not before.has_news:
        _send([after.owner], f"The {after.staff} have answered about {after.name}", after)


def _send(users: Iterable[User], news: str, character: Character) -> None:
    link = settings.PUBLIC_URL and settings.PUBLIC_URL + character.get_absolute_url()
    body = f"{news}.\n\n{link or 'Sign in to Hitchpost to see it.'}\n"
    subject = f"[Hitchpost] {tidy(news)}"
    messages = [(subject, body, None, [user.email]) for user in users if user.email]
    transaction.on_commit(partial(_deliver, messages))


def _deliver(messages: list[tuple[str, str, None, list[str]]]) -> None:
    try:
        send_mass_mail(messages)
    except OSError:
        # The change is saved and its badge shows, so a mail fault must not look like a failure.
        logger.exception("Could not send mail")
