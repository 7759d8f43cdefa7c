import json
import re

from characters.jidian.play.marking import with_marks_and_kit
from characters.kit.changes import add_to_kit
from characters.loading import editing_character, load_as_staff
from characters.models import Character
from characters.saving import save_character
from rulesapp.jidian.sheet.secrets import choose_secret
from tests.rulesapp.jidian.characters import parse_entry
from tests.visitors import htmx_headers

HTMX = {"HX-Request": "true"}


def url(character, rest=""):
    return f"/characters/{character.pk}/play/{rest}"


def post(client, path, *, once=None, **data):
    return client.post(path, data, headers=htmx_headers(once))


def post_mark(client, character, kind, **data):
    return post(client, url(character, "mark/"), kind=kind, **data)


def playing(character):
    return with_marks_and_kit(load_as_staff(Character.objects.filter(pk=character.pk), None))[0]


def equip(character, *items):
    add_to_kit(character, items, approved=True)


def cards_by_id(response):
    data = re.search(r'<script type="application/json">(.*?)</script>', response.text)[1]
    return {card["id"]: card for card in json.loads(data)["cards"]}


def add_secret_hitches(character, staff, *hitches):
    for hitch in hitches:
        with editing_character(character.pk, staff) as loaded:
            save_character(
                loaded, hidden=choose_secret(loaded.sheet, loaded.hidden, parse_entry(hitch))
            )
