"""A portrait goes wherever its character is copied."""

from base64 import b64encode

import pytest

from campaigns.models import Dossier
from characters.files import Unreadable, read_character
from characters.models import Character, Portrait
from characters.portraits.storing import stored_picture
from hitchpost.accounts.data.deleting import delete_account
from tests.campaigns.corrections.test_rebuilds import approve, grant_rebuild
from tests.characters.files.samples import typed
from tests.characters.portraits.pictures import (
    BLUE,
    PLACE,
    RED,
    WHITE,
    camera_exif,
    give_portrait,
    picture_in,
    red_corner,
    saved,
)
from tests.characters.transfer.files import export_file, import_file
from tests.factories import CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok


@pytest.mark.parametrize("factory", [CharacterFactory, PercentileCharacterFactory])
def test_an_export_is_imported_unchanged(db, factory):
    character = give_portrait(factory())
    owner = Visitor(character.owner)
    assert stored_picture(import_file(owner, export_file(owner, character))) == picture_in(RED)


def test_a_files_picture_loses_its_metadata():
    photo = saved(red_corner(), exif=camera_exif())
    assert (
        PLACE.encode()
        not in read_character(typed(portrait=b64encode(photo).decode())).portrait.large
    )


@pytest.mark.parametrize(("value", "cause"), [("ada.jpg", "in base64"), ("R0lGODlh", "is a GIF")])
def test_a_file_with_a_bad_picture_says_why(value, cause):
    with pytest.raises(Unreadable, match=f"portrait: .*{cause}"):
        read_character(typed(portrait=value))


def test_a_copy_has_its_own(db):
    original = give_portrait(CharacterFactory())
    ok(Visitor(original.owner).post(original, "copy/"))
    give_portrait(original, None)
    assert stored_picture(Character.objects.exclude(pk=original.pk).get()) == picture_in(RED)


@pytest.mark.parametrize(
    ("on_old", "on_new", "kept"), [(BLUE, RED, BLUE), (BLUE, WHITE, WHITE), (None, RED, None)]
)
def test_a_rebuild_ends_with_the_one_that_was_changed(campaign, on_old, on_new, kept):
    old = give_portrait(CharacterFactory(campaign=campaign, xp=5))
    spinner, player = Visitor(campaign.spinner), Visitor(old.owner)
    new = grant_rebuild(spinner, old)
    assert stored_picture(new) == picture_in(RED)
    give_portrait(old, on_old)
    give_portrait(new, on_new)
    ok(approve(spinner, player, new))
    new.refresh_from_db()
    assert stored_picture(new) == (kept and picture_in(kept))


def test_a_claimed_character_goes_back_without_it_when_the_account_is_deleted(campaign):
    claimed = give_portrait(CharacterFactory(campaign=campaign, finished=True))
    Dossier.objects.update_or_create(
        campaign=campaign, character=claimed, defaults={"claimed": True}
    )
    delete_account(claimed.owner)
    assert Character.objects.get(pk=claimed.pk).portrait_version == ""
    assert not Portrait.objects.exists()
