"""Moving 200 characters in from a workbook, and refusing files that are past the limits."""

import io
import re
import resource
from collections.abc import Iterator, Sequence
from html import unescape
from random import Random
from time import perf_counter
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from benchmarks.casts.seeding import seed
from benchmarks.clients.browsing import SENT_ON, Browser, text_of
from benchmarks.report import Row
from campaigns.tables import limits

CHARACTERS = 200
MOST_SECONDS, MOST_MEGABYTES, MOST_SECONDS_TO_REFUSE = 10, 300, 2
ATTRIBUTES = "Might, Agility, Smarts, Vigor, Resolve"
SKILLS = (
    "Accounting, Acting, Boxing, Brawl, Camouflage, Carousing, Chemistry, Climbing, Cooking, "
    "Detect Lies, Diagnosis, Diplomacy, Dodge, Explosives, Fast Talk, Fencing, Finance, First Aid, "
    "Forgery, Gambling, Guns (Pistol), Guns (Rifle), Holdout, Intimidation, Judo, Knife, "
    "Leadership, Lock Picking, Mechanic (Starship), Physician, Research, Scrounging, Search, "
    "Shadowing, Singing, Stealth, Streetwise, Surgery, Tactics, Tracking"
)

Tabs = dict[str, Sequence[Sequence[object]]]


def run() -> Iterator[Row]:
    cast = veterans(CHARACTERS)
    labels = list(dict.fromkeys(label for each in cast for label in each))
    shapes: dict[str, Tabs] = {
        "row": {"Cast": [labels, *([each.get(label) for label in labels] for each in cast)]},
        "tab": {str(each["Name"]): list(each.items()) for each in cast},
    }
    for table, (unit, tabs) in zip(seed(1, 1), shapes.items(), strict=True):
        staff, url = Browser(table.staff), f"{table.campaign.get_absolute_url()}import/"
        file = workbook_of(tabs)

        started = perf_counter()
        columns = _upload(staff, url, file)
        preview = staff.post(url, fields_of(columns))
        staff.post(url, fields_of(preview), status=302)
        seconds = perf_counter() - started

        assert table.campaign.characters.count() == CHARACTERS + 1
        label = f"reading, previewing and saving {CHARACTERS} characters, a {unit} for each"
        yield Row(label, f"{seconds:.1f} s", f"under {MOST_SECONDS} s", met=seconds < MOST_SECONDS)

    # A workbook is opened in a child process, whose figure counts this one's memory at its start.
    processes = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    megabytes = max(resource.getrusage(each).ru_maxrss for each in processes) / 1024
    target = f"under {MOST_MEGABYTES} MB"
    yield Row(
        "the import: memory of the largest process",
        f"{megabytes:.0f} MB",
        target,
        met=megabytes < MOST_MEGABYTES,
    )

    seconds = max(_seconds_to_refuse(staff, url, file) for file in _files_past_the_limits())
    target, met = f"under {MOST_SECONDS_TO_REFUSE} s", seconds < MOST_SECONDS_TO_REFUSE
    yield Row("the slowest refusal of a file past the limits", f"{seconds:.1f} s", target, met=met)


def veterans(count: int) -> list[dict[str, object]]:
    dice, cast = Random(1), []
    for number in range(count):
        veteran: dict[str, object] = {"Name": f"Veteran {number}", "Player": f"Player {number}"}
        veteran |= {name: dice.randint(2, 4) for name in ATTRIBUTES.split(", ")}
        veteran |= {name: dice.randint(1, 5) for name in dice.sample(SKILLS.split(", "), 25)}
        veteran["Boons"] = f"Toughness 1, Influence (Guild) 2, Contacts: clerk number {number}"
        veteran |= {"Hitches": "Curious; Enemy (a marshal)", "XP earned": 60, "XP left": 4}
        cast.append(veteran)
    return cast


def workbook_of(tabs: Tabs) -> bytes:
    book = Workbook(write_only=True)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _upload(staff: Browser, url: str, file: bytes) -> Any:
    return staff.client.post(url, {"file": SimpleUploadedFile("cast", file)})


def fields_of(response: Any) -> dict[str, str]:
    found = SENT_ON.findall(text_of(response))
    return {hidden or button: unescape(value) for hidden, button, value in found}


def _seconds_to_refuse(staff: Browser, url: str, file: bytes) -> float:
    started = perf_counter()
    page = text_of(_upload(staff, url, file))
    assert re.search("is over|has over|reaches past", page)
    return perf_counter() - started


def _files_past_the_limits() -> Iterator[bytes]:
    headings = b"Character,Might,Agility,Smarts,Vigor,Resolve\n"
    yield b"x" * (limits.BYTES + 1)
    for rows in (limits.ROWS - 1, limits.ROWS + 1):
        yield headings + b"".join(b"Ivo %d,2,3,3,2,3\n" % n for n in range(rows))
    yield workbook_of({str(n): [["Name"]] for n in range(limits.TABS + 1)})
    book = Workbook()
    book.worksheets[0]["A1"] = book.worksheets[0]["XFD1048576"] = "far apart"
    book.save(far_apart := io.BytesIO())
    yield far_apart.getvalue()
