"""A real SMTP server on this machine."""

import asyncio
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller


class Mailbox:
    """Keeps what it accepts. `refusals` gives the reply to an address that it does not."""

    def __init__(self):
        self.messages, self.refusals = [], {}
        self.hangs, self.has_hung = False, False

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.hangs:
            self.has_hung = True
            await asyncio.Event().wait()
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    @property
    def recipients(self):
        return [message["To"] for message in self.messages]


@contextmanager
def mail_server(**options):
    mailbox = Mailbox()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        mailbox.port = probe.getsockname()[1]
    controller = Controller(mailbox, hostname="127.0.0.1", port=mailbox.port, **options)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
