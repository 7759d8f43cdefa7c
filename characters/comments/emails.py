"""Email when something starts to wait for a player or for staff, where a mail server is set."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mass_mail

from characters.loading import STAFF_PERMISSION
from characters.models import Character, State
from rulesapp.text.names import tidy_line


def send_news_of_change(before: Character, after: Character) -> None:
    """Send one message for each wait, however many items join it."""
    if not settings.MAIL_ENABLED:
        return
    if after.waiting_since and not before.waiting_since:
        staff = User.objects.with_perm(STAFF_PERMISSION, obj=after, backend=settings.STAFF_BACKEND)
        others = (user for user in staff if user.pk != after.owner_id)
        _queue_news(others, f"{after.name} is waiting for a {after.engine.staff_title}", after)
    verdict = before.state == State.SUBMITTED and after.state in (State.APPROVED, State.SENT_BACK)
    if after.has_news and after.owner and verdict:
        _queue_news([after.owner], f"{after.name} has been {after.state_in_words.lower()}", after)
    elif after.has_news and after.owner and not before.has_news:
        _queue_news([after.owner], f"The {after.staff} have answered about {after.name}", after)


def _queue_news(users: Iterable[User], news: str, character: Character) -> None:
    body = f"{news}.\n\n{settings.PUBLIC_URL}{character.get_absolute_url()}\n"
    subject = f"[Hitchpost] {tidy_line(news)}"
    # The site's mail backend queues these in the change's own transaction, so both or neither last.
    send_mass_mail([(subject, body, None, [user.email]) for user in users if user.email])
