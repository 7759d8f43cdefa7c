"""allauth's forms, in our words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.http import HttpRequest

from hitchpost.accounts.names import tidy

PASSWORD_HELP = "At least 8 characters, and not a common one."  # noqa: S105


class NameField(forms.CharField):
    def __init__(self, help_text: str = "") -> None:
        widget = forms.TextInput({"autocomplete": "username", "spellcheck": "false"})
        super().__init__(label="Name", max_length=150, widget=widget, help_text=help_text)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")  # before the length check: this can lengthen it


class Plain:
    """Drops allauth's placeholders, which repeat the labels, and its list of password rules."""

    fields: dict[str, forms.Field]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        if "password1" in self.fields:
            self.fields["password1"].help_text = PASSWORD_HELP


class SignInForm(Plain, allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField()
        self.fields["password"].help_text = ""  # the page has its own link for a forgotten one


class SignUpForm(Plain, allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField("Yours, not your character's. You sign in with it.")
        if settings.MAIL_ENABLED:
            self.fields["email"].help_text = "Lets you reset a forgotten password."
        else:
            del self.fields["email"]


class ChangePasswordForm(Plain, allauth.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].help_text = ""


class NewPasswordForm(Plain, allauth.ResetPasswordKeyForm):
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
        """As a sign-in, so that wrong guesses count towards the same limit."""
        if self.errors:
            return
        user, password = self.request.user, self.cleaned_data["password"]
        found = get_adapter().authenticate(
            self.request, username=user.get_username(), password=password
        )
        if found != user:
            raise forms.ValidationError("That isn't your password, so nothing was deleted.")
