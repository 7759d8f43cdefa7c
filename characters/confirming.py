"""Having someone agree to what a change would cost, before it is saved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django import forms

from characters.forms import fingerprint
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import Sheet

XP_CAP = "xp-cap"


@dataclass(frozen=True)
class Consequence:
    """Something that a change would do, which its sender must be shown first."""

    code: str
    # The sender agrees to these. If they differ when the form comes back, it asks again.
    facts: object
    message: str = "Nothing is saved yet."
    # This labels a button under the refusal. A whole page draws its own button instead.
    button: str = ""

    @property
    def token(self) -> str:
        return fingerprint(repr((self.code, self.facts)))


class ConfirmingForm(forms.Form):
    """A form that is invalid, with a consequence's code, until `confirmed` holds its token.

    Validate and save it under one lock, so that what is saved is what was agreed to.
    """

    confirmed = forms.CharField(required=False)

    # Validation sets this to the first consequence that is still to be agreed to.
    asking: Consequence | None = None
    # A button sends this as `confirmed`, to agree to that consequence and to those before it.
    confirmation = ""

    def consequences(self) -> Iterable[Consequence]:
        """Work out the change without saving it. `Refused` becomes the form's error."""
        raise NotImplementedError

    def clean(self) -> None:
        if self.errors:
            return
        try:
            consequences = list(self.consequences())
        except Refused as refused:
            raise forms.ValidationError(str(refused), code=refused.problem.code) from refused
        sent = self.cleaned_data["confirmed"].split()
        agreed = [each for each in consequences if each.token in sent]
        if unconfirmed := [each for each in consequences if each not in agreed]:
            self.asking = unconfirmed[0]
            self.confirmation = " ".join(each.token for each in [*agreed, self.asking])
            raise forms.ValidationError(
                [forms.ValidationError(each.message, code=each.code) for each in unconfirmed]
            )

    @property
    def remedy(self) -> tuple[str, dict[str, str]] | None:
        return (self.asking.button, {"confirmed": self.confirmation}) if self.asking else None


def xp_lost_to_the_cap(before: Sheet, after: Sheet) -> Iterator[Consequence]:
    lost = after.xp.forfeited - before.xp.forfeited
    if lost > 0:
        held = f"{before.xp.unspent} unspent"
        if after.build.finished and not before.build.finished:
            held = f"{after.xp.unspent + lost} left of the opening pool"
        message = f"With {held} and a cap of {before.xp.cap}, {lost} XP would be lost."
        yield Consequence(XP_CAP, lost, message, f"Go on, and lose {lost}")
