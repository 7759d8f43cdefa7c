"""What the views that hand out a PDF share."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from characters.paper.typesetting import Size

# File systems allow 255 bytes, and a character may take four.
LONGEST_NAME = 50


def asked_size(request: HttpRequest) -> str:
    size = request.GET.get("size", Size.LETTER).lower()
    if size not in Size.values:
        raise BadRequest("The paper size is letter or a4.")
    return size


def pdf_response(pdf: bytes, *, of: str, kind: str) -> HttpResponse:
    return HttpResponse(pdf, headers=pdf_headers(of=of, kind=kind))


def pdf_headers(*, of: str, kind: str) -> dict[str, str | None]:
    """The browser saves it under a name such as ada-quill-sheet.pdf."""
    name = slugify(f"{slugify(of, allow_unicode=True)[:LONGEST_NAME]} {kind}", allow_unicode=True)
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.pdf")
    return {"Content-Type": "application/pdf", "Content-Disposition": disposition}
