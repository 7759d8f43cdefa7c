"""Files going to and from the site, as a browser sends them."""

from uuid import UUID

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from tests.visitors import ok


def export_file(visitor, character):
    return ok(visitor.get(character, "export/")).getvalue()


def upload(visitor, data):
    return visitor.client.post("/characters/import/", {"file": SimpleUploadedFile("c.json", data)})


def confirmation(preview):
    return {field.name: field.value() for field in preview.context["form"]}


def confirm(visitor, fields, **options):
    return visitor.client.post("/characters/import/confirm/", fields, **options)


def import_file(visitor, data):
    response = ok(confirm(visitor, confirmation(upload(visitor, data))))
    return Character.objects.get(pk=UUID(response.url.split("/")[2]))
