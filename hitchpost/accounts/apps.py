from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "hitchpost.accounts"

    def ready(self) -> None:
        # Models cannot be imported any earlier.
        from hitchpost.accounts.passwords.confinement import mark_session

        user_logged_in.connect(mark_session)
