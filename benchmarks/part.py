"""Starts an install as `hitchpost serve` does, runs one part in it, and saves its rows as JSON."""

import json
import sys
from importlib import import_module
from pathlib import Path

from hitchpost.hosting import install, static_files

if __name__ == "__main__":
    part, results = sys.argv[1:]
    install.prepare_install()
    static_files.collect_if_changed()
    rows = list(import_module(f"benchmarks.parts.{part}").run())
    Path(results).write_text(json.dumps(rows))
