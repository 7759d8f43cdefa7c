from characters.loading import LoadedCharacter
from characters.models import Character, Portrait
from characters.portraits.pictures import Picture
from characters.saving import save_character
from rulesapp.engine.protocol import B, S


def stored_picture(character: Character) -> Picture | None:
    row = Portrait.objects.filter(pk=character.pk).first() if character.portrait_version else None
    return Picture(bytes(row.large), bytes(row.small)) if row else None


def save_portrait(loaded: LoadedCharacter[B, S], picture: Picture | None) -> LoadedCharacter[B, S]:
    """Replace the portrait or, given None, remove it. Call it with the character locked."""
    Portrait.objects.filter(pk=loaded.character.pk).delete()
    if picture:
        Portrait.objects.create(pk=loaded.character.pk, large=picture.large, small=picture.small)
    return save_character(loaded, portrait_version=picture.version if picture else "")
