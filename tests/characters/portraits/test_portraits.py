"""Setting and fetching a portrait, and wherever it goes with its character."""

import json
from base64 import b64encode
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from characters.models import Character, Portrait
from characters.paper.codes import paper_code
from characters.portraits import views
from characters.portraits.pictures import MOST_BYTES
from characters.portraits.showing import portrait_html
from hitchpost.accounts.data.download import zip_of_data
from tests.characters.paper.reading import pdf_reader
from tests.characters.portraits.pictures import (
    BLUE,
    RED,
    give_portrait,
    picture_in,
    red_corner,
    saved,
)
from tests.characters.transfer.files import export_file
from tests.factories import CharacterFactory, MemberFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, refusal

EITHER_GAME = pytest.mark.parametrize("factory", [CharacterFactory, PercentileCharacterFactory])


@pytest.fixture
def wen(campaign):
    return give_portrait(CharacterFactory(campaign=campaign, name="Wen"))


@pytest.fixture
def owner(wen):
    return Visitor(wen.owner)


def send(visitor, character, data, **options):
    file = SimpleUploadedFile("IMG_0001", data)
    return visitor.post(character, "portrait/", portrait=file, **options)


def test_twenty_megabytes_replace_it_once_and_are_read_outside_the_lock(wen, owner, monkeypatch):
    depths, read = [], views.read_picture

    def noting_the_depth(data):
        depths.append(len(connection.savepoint_ids))
        return read(data)

    monkeypatch.setattr(views, "read_picture", noting_the_depth)
    before, key = owner.load(wen), uuid4()
    ok(send(owner, wen, saved(red_corner()).ljust(MOST_BYTES), once=key))
    ok(send(owner, wen, b"a second sending is not read", once=key))
    after = owner.load(wen)
    assert depths == [len(connection.savepoint_ids)]
    assert after.character.revision == before.character.revision + 1
    assert portrait_html(after.character) != portrait_html(before.character)
    assert owner.get(wen, "portrait/large.jpg").content != picture_in(RED).large


def test_a_refusal_says_why_and_keeps_the_old_one(wen, owner):
    assert "That file is a GIF" in refusal(send(owner, wen, b"GIF89a"))
    assert "Choose a picture" in refusal(owner.post(wen, "portrait/"))
    assert owner.get(wen, "portrait/large.jpg").content == picture_in(RED).large


def test_removing_it_deletes_it(wen, owner):
    ok(owner.post(wen, "portrait/remove/"))
    assert not Portrait.objects.exists()
    assert portrait_html(owner.load(wen).character) == ""
    assert owner.get(wen, "portrait/small.jpg").status_code == 404


def test_a_kept_copy_is_used_only_while_it_is_current_and_allowed(campaign, wen, owner):
    first = Visitor(campaign.spinner).get(wen, "portrait/small.jpg")
    assert first.content == picture_in(RED).small
    assert first["Cache-Control"] == "private, no-cache"

    def status_for(client):
        url = wen.get_absolute_url() + "portrait/small.jpg"
        return client.get(url, headers={"If-None-Match": first["ETag"]}).status_code

    other_player = Visitor(MemberFactory(campaign=campaign).user)
    assert [status_for(c) for c in (owner.client, other_player.client, Client())] == [304, 404, 302]
    give_portrait(wen, BLUE)
    assert status_for(owner.client) == 200


def test_showing_it_takes_no_query(wen, django_assert_num_queries):
    character = Character.objects.get(pk=wen.pk)
    with django_assert_num_queries(0):
        assert "portrait/small.jpg" in portrait_html(character)


def test_it_is_in_the_export_and_in_your_data(wen, owner):
    with ZipFile(zip_of_data(wen.owner)) as archive:
        for text in (export_file(owner, wen), archive.read("wen.json")):
            assert json.loads(text)["portrait"] == b64encode(picture_in(RED).large).decode()


@EITHER_GAME
def test_it_is_printed_in_grey_under_the_same_code(db, factory):
    character = factory(finished=True)
    owner = Visitor(character.owner)
    code = paper_code(owner.load(character))
    give_portrait(character)
    [page] = pdf_reader(ok(owner.get(character, "sheet.pdf"))).pages
    assert [each.image.mode for each in page.images] == ["L"]
    assert paper_code(owner.load(character)) == code


def test_staff_take_a_portrait_down_and_its_player_is_told(campaign, wen, owner):
    spinner = Visitor(campaign.spinner)
    ok(owner.post(wen, "comment/", text="May I fly?"))
    assert "Remove the portrait" in spinner.read(wen, "staff/")
    for _ in range(2):
        ok(spinner.post(wen, "portrait/remove/"))
    wen.refresh_from_db()
    assert not Portrait.objects.exists()
    assert (wen.has_news, wen.has_question) == (True, True)
    assert owner.read(wen, "build/review/").count("I have removed the portrait") == 1
    assert "removed the portrait of Wen" in spinner.read(campaign, "team/log/")
