"""Account names as people type them: any script, with spaces, in any letter case."""

import unicodedata

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

JOINERS = "\u200c\u200d"  # These are invisible, but Persian and the Indic scripts spell with them.


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def fold_account_name(name: str) -> str:
    """Return the same text for all spellings of a name. Phones curl apostrophes, for example."""
    return tidy_name(name).casefold().translate(str.maketrans("’", "'", JOINERS))


def find_user(name: str) -> User | None:
    if user := User.objects.filter(username=name).first():
        return user
    # Names are compared here because SQLite knows the letter case of ASCII alone.
    wanted = fold_account_name(name)
    for pk, username in User.objects.order_by("pk").values_list("pk", "username"):
        if fold_account_name(username) == wanted:
            return User.objects.get(pk=pk)
    return None


def validate_visible(name: str) -> None:
    letters = fold_account_name(name)
    if not letters.isprintable():
        raise ValidationError("This name holds an invisible character. Type it again.", "invalid")
    if not any(letter.isalnum() for letter in letters):
        raise ValidationError("A name needs at least one letter or digit.", "invalid")


validators = [validate_visible]
