"""allauth's forms, in our words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.auth.hashers import check_password
from django.http import HttpRequest
from django.template.defaultfilters import date
from django.utils.timezone import localtime

from campaigns.team.password_links import hosts_command
from hitchpost.accounts.names import find_user, tidy_name

PASSWORD_HELP = "At least 8 characters, and not a common one."  # noqa: S105


class NameField(forms.CharField):
    def __init__(self, help_text: str = "") -> None:
        widget = forms.TextInput({"autocomplete": "username", "spellcheck": "false"})
        super().__init__(label="Name", max_length=150, widget=widget, help_text=help_text)

    def to_python(self, value: Any) -> str:
        # Tidying can lengthen a name, so it comes before the check of length.
        return tidy_name(super().to_python(value) or "")


class PlainFieldsMixin:
    """Drops allauth's placeholders and help texts, which repeat our labels and links."""

    fields: dict[str, forms.Field]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.help_text = PASSWORD_HELP if name == "password1" else ""


class SignInForm(PlainFieldsMixin, allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField()

    def clean(self) -> Any:
        try:
            return super().clean()  # type: ignore[no-untyped-call]
        except forms.ValidationError as error:
            if error.code == "username_password_mismatch":
                self._refuse_if_replaced_through_link()
            raise

    def _refuse_if_replaced_through_link(self) -> None:
        """Someone whose account was taken over would otherwise think that they had mistyped."""
        user = find_user(self.cleaned_data["login"])
        links = user.password_links.used().filter(confines=True) if user else ()
        for link in links:
            if check_password(self.cleaned_data["password"], link.old_password):
                raise forms.ValidationError(
                    f"That password was replaced on {date(localtime(link.used_at), 'j F Y')}, "
                    f"through a link from {link.author_name}. If you did not do that, ask the "
                    f"site's host to run: {hosts_command(link.user)}"
                )


class SignUpForm(PlainFieldsMixin, allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField("Yours, not your character's. You sign in with it.")
        if settings.MAIL_ENABLED:
            self.fields["email"].help_text = "Lets you reset a forgotten password."
        else:
            del self.fields["email"]


class ChangePasswordForm(PlainFieldsMixin, allauth.ChangePasswordForm):
    pass


class NewPasswordForm(PlainFieldsMixin, allauth.ResetPasswordKeyForm):
    pass


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, *, request: HttpRequest) -> None:
        super().__init__(data)
        self.request = request

    def clean(self) -> None:
        """Check it as a sign-in, so that wrong guesses count towards the same limits."""
        if self.errors:
            return
        user, password = self.request.user, self.cleaned_data["password"]
        found = get_adapter().authenticate(
            self.request, username=user.get_username(), password=password
        )
        if found != user:
            raise forms.ValidationError("That isn't your password, so nothing was deleted.")
