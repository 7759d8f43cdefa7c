"""Hands a change or a comment to the campaign's news, which `characters` may not import."""

from django.conf import settings
from django.utils.module_loading import import_string

from characters.loading import LoadedCharacter
from characters.models import Character, Comment


def tell_of_change(before: LoadedCharacter, after: LoadedCharacter, *, is_news: bool) -> None:
    import_string(settings.TELL_OF_CHANGE)(before, after, is_news=is_news)


def tell_of_comment(character: Character, comment: Comment) -> None:
    import_string(settings.TELL_OF_COMMENT)(character, comment)
