"""What staff do on a game night, as the requests that the pages send."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from characters.loading import load_character
from tests.visitors import headers_for, ok


def unspent(*characters):
    return [load_character(each.pk, each.owner).sheet.xp.unspent for each in characters]


def check_in(staff, game, *characters, **more):
    for character in characters:
        ok(staff.post(game, "check-in/", character=character.pk, present="true", **more))


def preview(staff, game, bonuses, **more):
    fields = {f"bonus-{character.pk}": bonus for character, bonus in bonuses.items()}
    return staff.post(game, "xp/", **{"attendance": 3} | fields | more)


def read(staff, game, text):
    """The page that shows how the list is read."""
    data = text.encode() if isinstance(text, str) else text
    return staff.post(game, "upload/", file=SimpleUploadedFile("sign-in.csv", data))


def settle(staff, game, page, answers=None):
    form = page.context["form"]
    return staff.post(
        game, "upload/", **form.data | {"tab_shown": str(form.tab_index)} | (answers or {})
    )


def upload(staff, game, text):
    """The preview, for a list that leaves nothing in doubt."""
    return settle(staff, game, read(staff, game, text))


def confirm(staff, page, once=None, **more):
    data = {"confirmed": page.context["form"].confirmation}
    for name, value in page.context["carried"]:
        data.setdefault(name, []).append(value)
    return staff.client.post(page.request["PATH_INFO"], data | more, headers=headers_for(once))


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
