"""The rule behind an item of a sheet, which opens in the panel."""

from typing import NamedTuple, Self

from django.http import QueryDict
from django.urls import reverse

from characters import limits
from characters.loading import LoadedCharacter
from rulesapp.reference.contents import PlacedArticle, contents_of


class Ref(NamedTuple):
    """Names a catalogue entry in an address, with a specialty or other detail if it has one."""

    kind: str
    key: str
    detail: str = ""

    def __str__(self) -> str:
        return ":".join(self).removesuffix(":")

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, _, rest = text.partition(":")
        key, _, detail = rest.partition(":")
        return cls(kind, key, detail[: limits.DETAIL])


class Rule(NamedTuple):
    ref: Ref
    placed: PlacedArticle
    # The article links into the reference of this character's own rules.
    section_urls: dict[str, str]


def rule_asked_for(loaded: LoadedCharacter, asked: QueryDict) -> Rule | None:
    ref, contents = Ref.parse(asked.get("entry", "")), contents_of(loaded.book)
    if (placed := contents.article_about(ref.kind, ref.key)) is None:
        return None
    pk = loaded.character.pk
    urls = {s: reverse("characters:rules", args=[pk, s] if s else [pk]) for s in contents.sections}
    return Rule(ref, placed, urls)
