import json
import re
from uuid import uuid4

from characters.jidian.play.marking import in_play
from characters.loading import editing, load_as_staff
from characters.models import Character
from characters.play.records import add_kit
from characters.saving import save
from rulesapp.jidian.secrets import choose_secret
from tests.rulesapp.jidian.characters import want

HTMX = {"HX-Request": "true"}


def url(character, rest=""):
    return f"/characters/{character.pk}/play/{rest}"


def post(client, path, **data):
    return client.post(path, {"key": uuid4(), **data}, headers=HTMX)


def mark(client, character, kind, **data):
    return post(client, url(character, "mark/"), kind=kind, **data)


def playing(character):
    return in_play(load_as_staff(Character.objects.filter(pk=character.pk), None))[0]


def equip(character, *items):
    add_kit(character, {uuid4(): item for item in items})


def cards(response):
    data = re.search(r'<script type="application/json">(.*?)</script>', response.text)[1]
    return {card["id"]: card for card in json.loads(data)["cards"]}


def hide(character, staff, *hitches):
    for hitch in hitches:
        with editing(character.pk, staff) as loaded:
            save(loaded, hidden=choose_secret(loaded.sheet, loaded.hidden, want(hitch)))
