"""Times a game pack of 80 sheets, through the requests that a browser sends.

Run it as `python benchmarks/pack.py`. It makes and removes an install of its own.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from io import BytesIO
from uuid import uuid4

import django
from pypdf import PdfReader

SHEETS = 80
MOST_SECONDS = 10
MOST_MEGABYTES = 400
PRINTING = "/campaigns/demo/print/"


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HITCHPOST_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="hitchpost.settings")
        os.environ.update(DATABASE_URL="", HITCHPOST_URL="")
        # In another process, so that its memory is not counted.
        demo = [sys.executable, "-m", "hitchpost", "demo", "--characters", str(SHEETS)]
        subprocess.run(demo, check=True, stdout=subprocess.DEVNULL)  # noqa: S603
        django.setup()
        return measure()


def measure() -> int:
    from django.contrib.auth.models import User
    from django.test import Client

    from campaigns.models import Campaign

    campaign = Campaign.objects.get(slug="demo")
    client = Client()
    client.force_login(User.objects.get(username="spinner"))
    chosen = list(campaign.characters.values_list("pk", flat=True)[:SHEETS])
    form = {"key": uuid4(), "characters": chosen, "size": "letter", "spares": 3}

    started, cpu_started = time.perf_counter(), time.process_time()
    pack = client.post(f"{PRINTING}start/", form)["Location"]
    while campaign.packs.filter(finished=False).exists():
        assert client.post(f"{pack}step/").status_code == 200
    pdf = client.get(f"{pack}pack.pdf").content
    assert client.get(f"{pack}crib.pdf").content.startswith(b"%PDF")
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)

    pages = len(PdfReader(BytesIO(pdf)).pages)
    print(f"{len(chosen)} sheets and the crib: {pages} pages, {len(pdf) / 1e6:.1f} MB of PDF")
    print(f"time    {seconds:5.1f} s, {cpu:.1f} s of CPU (target: under {MOST_SECONDS} s)")
    print(f"memory  {megabytes:5.0f} MB at most (target: under {MOST_MEGABYTES} MB)")
    return int(seconds >= MOST_SECONDS or megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
