"""Mail goes through the queue: a task for each recipient, tried again while the fault may pass."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from email.utils import make_msgid
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import NotRequired, TypedDict
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone
from django_tasks import task

logger = logging.getLogger(__name__)

# These add up to a day, after which a notice is stale.
MINUTES_BEFORE_RETRIES = [0.25, 1, 5, 30, 120, 360, 900]
FIRST_PERMANENT_CODE = 500
NEWS_PRIORITY = -50


class Letter(TypedDict):
    sender: str
    recipient: str
    subject: str
    body: str
    # This is the same in every try, so that a mailbox can drop a second copy.
    message_id: str
    headers: NotRequired[dict[str, str]]


class QueueBackend(BaseEmailBackend):
    """Queues plain text, which is all that the site sends."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        domain = urlsplit(settings.PUBLIC_URL).hostname or "localhost"
        for message in email_messages:
            if message.attachments or getattr(message, "alternatives", None):
                raise ValueError("Only plain text can be queued.")
            for recipient in message.recipients():
                letter = Letter(
                    sender=message.from_email,
                    recipient=recipient,
                    subject=str(message.subject),
                    body=str(message.body),
                    message_id=make_msgid(domain=domain),
                    headers=message.extra_headers,
                )
                deliver.using(priority=_priority_of(letter)).enqueue(letter)
        return len(email_messages)


@task()
def deliver(letter: Letter, tries: int = 0) -> None:
    message = EmailMessage(
        letter["subject"],
        letter["body"],
        letter["sender"],
        [letter["recipient"]],
        headers={"Message-ID": letter["message_id"], **letter.get("headers", {})},
        connection=get_connection(settings.MAIL_DELIVERY_BACKEND),
    )
    try:
        message.send()
    except (OSError, ValueError) as error:
        if _is_permanent(error) or tries >= len(MINUTES_BEFORE_RETRIES):
            logger.error("Mail to %r was given up: %r", letter["recipient"], error)
            return
        wait = timedelta(minutes=MINUTES_BEFORE_RETRIES[tries])
        later = deliver.using(run_after=timezone.now() + wait, priority=_priority_of(letter))
        later.enqueue(letter, tries + 1)
        logger.warning(
            "Mail to %r could not be sent, and will be tried again in %s. Check EMAIL_URL: %r",
            letter["recipient"],
            wait,
            error,
        )


def _priority_of(letter: Letter) -> int:
    """News for a thousand players must not hold up a password link, or a pack."""
    return NEWS_PRIORITY if "List-Unsubscribe" in letter.get("headers", {}) else 0


def _is_permanent(error: OSError | ValueError) -> bool:
    """A refused address or text is permanent. The host can mend a refused sign-in or sender."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= FIRST_PERMANENT_CODE for code, _ in error.recipients.values())
    if isinstance(error, SMTPDataError):
        return error.smtp_code >= FIRST_PERMANENT_CODE
    return not isinstance(error, OSError)  # A ValueError means a malformed address.
