"""A character's kit and ledger as passages. Its player and staff read the same."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from uuid import UUID

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.purses.views import LINES_ON_A_PAGE
from campaigns.search.passages import Kind, Passage, PassageShelf, Place, page_query
from characters.kit.views import ITEMS_ON_A_PAGE
from characters.models.play import KitRow, MarkRow
from rulesapp.engine.money import SIGNS, MoneyKind, money_in_words
from rulesapp.text.shelves import Shelf


def purse_shelves(campaign: Campaign, ids: Collection[UUID]) -> dict[UUID, PassageShelf]:
    passages = defaultdict(list)
    for pk, passage in (*_kit_passages(ids), *_ledger_passages(ids)):
        passages[pk].append(passage)
    names = campaign.characters.filter(pk__in=ids).order_by("pk").values_list("pk", "name")
    return {pk: Shelf(passages[pk], name) for pk, name in names}


def _kit_passages(ids: Collection[UUID]) -> Iterator[tuple[UUID, Passage]]:
    newer = Counter[UUID]()
    rows = KitRow.objects.filter(character__in=ids).order_by("-position")
    for pk, item in rows.values_list("character", "item"):
        place = Place("characters:kit", (pk,), page_query(newer[pk], ITEMS_ON_A_PAGE))
        yield pk, Passage(Kind.MONEY, "Kit", place, item["name"])
        newer[pk] += 1


def _ledger_passages(ids: Collection[UUID]) -> Iterator[tuple[UUID, Passage]]:
    """Income and reversals have no words of their own, but they take up lines on the page."""
    newer = Counter[UUID]()
    lines = MarkRow.objects.filter(Q(kind__in=SIGNS) | Q(undoes__kind__in=SIGNS), character__in=ids)
    columns = ("character", "kind", "amount", "note", "who", "made_at")
    for pk, kind, amount, note, who, made_at in lines.order_by("-position").values_list(*columns):
        if (note or who) and kind != MoneyKind.INCOME:
            change = f", {money_in_words(SIGNS[kind] * amount)}" if kind in SIGNS else ""
            place = Place("campaign_character:purse", (pk,), page_query(newer[pk], LINES_ON_A_PAGE))
            yield pk, Passage(Kind.MONEY, f"Ledger{change}", place, "", f"{who}\n{note}", made_at)
        newer[pk] += 1
