"""A character's kit and ledger as passages. Its player and staff read the same."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from campaigns.models import Campaign
from campaigns.search.passages import Kind, Passage, PassageShelf, Place
from characters.models.play import KitRow, MarkRow
from rulesapp.engine.money import SIGNS, MoneyKind, money_in_words
from rulesapp.text.shelves import Shelf


def purse_shelves(campaign: Campaign, ids: Collection[UUID]) -> dict[UUID, PassageShelf]:
    passages = defaultdict(list)
    for pk, item in KitRow.objects.filter(character__in=ids).values_list("character", "item"):
        passages[pk].append(
            Passage(Kind.MONEY, "Kit", Place("characters:play", (pk,)), item["name"])
        )
    marks = MarkRow.objects.filter(character__in=ids, kind__in=SIGNS).exclude(kind=MoneyKind.INCOME)
    columns = ("character", "kind", "amount", "note", "who", "made_at")
    for pk, kind, amount, note, who, made_at in marks.values_list(*columns):
        caption = f"Ledger, {money_in_words(SIGNS[kind] * amount)}"
        place = Place("characters:play_marks", (pk,))
        passages[pk].append(Passage(Kind.MONEY, caption, place, "", f"{who}\n{note}", made_at))
    names = campaign.characters.filter(pk__in=ids).order_by("pk").values_list("pk", "name")
    return {pk: Shelf(passages[pk], name) for pk, name in names}
