import pytest

from hitchpost import settings as real_settings
from tests.mail_server import mail_server


@pytest.fixture
def mailbox(settings):
    with mail_server() as mailbox:
        settings.MAIL_ENABLED, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
        settings.EMAIL_BACKEND = real_settings.EMAIL_BACKEND
        settings.MAIL_DELIVERY_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox
