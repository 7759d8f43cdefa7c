"""Starts an install as `hitchpost serve` does, and runs one part of the benchmark in it."""

import gc
import sys
from importlib import import_module

from django.urls import get_resolver

from hitchpost import install, static_files

if __name__ == "__main__":
    install.prepare()
    static_files.collect_if_changed()
    get_resolver().url_patterns  # noqa: B018
    gc.freeze()
    import_module(f"benchmarks.{sys.argv[1]}").run()
