"""What staff do on a game night, as the requests that the pages send."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from characters.loading import load_character
from tests.visitors import htmx_headers, ok


def unspent(*characters):
    return [load_character(each.pk, each.owner).sheet.xp.unspent for each in characters]


def check_in(staff, game, *characters, **more):
    for character in characters:
        ok(staff.post(game, "check-in/", character=character.pk, present="true", **more))


def preview_award(staff, game, bonuses, **more):
    fields = {f"bonus-{character.pk}": bonus for character, bonus in bonuses.items()}
    return staff.post(game, "xp/", **{"attendance": 3} | fields | more)


def send_list(staff, game, text):
    """The page that shows how the list is read."""
    data = text.encode() if isinstance(text, str) else text
    return staff.post(game, "upload/", file=SimpleUploadedFile("sign-in.csv", data))


def answer_list_questions(staff, game, page, answers=None):
    form = page.context["form"]
    return staff.post(
        game, "upload/", **form.data | {"tab_shown": str(form.tab_index)} | (answers or {})
    )


def preview_list(staff, game, text):
    """The preview, for a list that leaves nothing in doubt."""
    return answer_list_questions(staff, game, send_list(staff, game, text))


def confirm(staff, page, once=None, **more):
    data = {"confirmed": page.context["form"].confirmation}
    for name, value in page.context["carried"]:
        data.setdefault(name, []).append(value)
    return staff.client.post(page.request["PATH_INFO"], data | more, headers=htmx_headers(once))


def workbook_bytes(**sheets):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
