"""Runs each part in a process and an install of its own, on each database."""

import json
import os
import platform
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
import psycopg

from benchmarks.report import Row, markdown_table

CHECKOUT = Path(__file__).resolve().parents[1]
# Each table's heading, and the parts that fill it.
TABLES = {
    "ms / floors / queries": ("pages", "month"),
    "ms, small / large": ("growth",),
    "on a phone": ("phone",),
    "larger jobs": ("preview", "moving_in", "locks", "pack"),
    "under load": ("load", "failover"),
    "at a quarter → in full": ("worst_inputs",),
}
PARTS = [part for parts in TABLES.values() for part in parts]
DATABASES = ("sqlite", "postgresql")


def main() -> int:
    parser = ArgumentParser(prog="make bench", description="Prints tables, with misses in bold.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--database", choices=DATABASES, help="default: both")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
    chosen = args.parts or PARTS

    busy = f"load average {psutil.getloadavg()[0]:.1f}"
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {busy}", flush=True)
    with (
        TemporaryDirectory(prefix="hitchpost-bench-") as scratch,
        nullcontext("") if args.database == "sqlite" else postgresql() as server,
    ):
        servers = {} if args.database == "postgresql" else {"SQLite": ""}
        if server:
            servers["PostgreSQL"] = server
        elif args.database != "sqlite":
            print("PostgreSQL is not measured: .ci/postgresql.sh cannot start it here.")
        if not servers:
            return 1
        every_part_ran = True
        for heading, parts in TABLES.items():
            rows: dict[str, list[Row]] = {name: [] for name in servers}
            for part in (part for part in parts if part in chosen):
                for name, address in servers.items():
                    measured = run(part, Path(scratch), address)
                    every_part_ran &= bool(measured)
                    rows[name] += measured
            if any(rows.values()):
                print(f"\n{markdown_table(heading, rows)}", flush=True)
    return 0 if every_part_ran else 1


def run(part: str, data_dir: Path, server: str) -> list[Row]:
    """The part's rows, or none if it fails. With no PostgreSQL server, it runs on SQLite."""
    # The folder is shared so that static files are compressed once. The database is not.
    for file in data_dir.glob("*.sqlite3*"):
        file.unlink()
    environment = {k: v for k, v in os.environ.items() if not k.startswith("HITCHPOST_")} | {
        "DJANGO_SETTINGS_MODULE": "hitchpost.serve_settings",
        "HITCHPOST_DATA_DIR": str(data_dir),
        "DATABASE_URL": new_database(server, part) if server else "",
        "EMAIL_URL": "",
    }
    results, started = data_dir / "rows.json", perf_counter()
    command = [sys.executable, "-m", "benchmarks.part", part, str(results)]
    failed = subprocess.run(command, cwd=CHECKOUT, env=environment, check=False).returncode
    outcome = "failed" if failed else f"took {perf_counter() - started:.0f} s"
    print(f"{part} on {'PostgreSQL' if server else 'SQLite'} {outcome}", file=sys.stderr)
    return [] if failed else [Row(*row) for row in json.loads(results.read_text())]


@contextmanager
def postgresql() -> Iterator[str]:
    """The address of a scratch server that writes to disk as a real one does, or nothing."""
    script = """set -e; source .ci/postgresql.sh; trap stop_postgresql EXIT
        POSTGRESQL_FSYNC=on start_postgresql; echo "$POSTGRESQL_URL"; read -r"""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        ["bash", "-c", script], cwd=CHECKOUT, stdin=pipe, stdout=pipe, text=True
    ) as shell:
        assert shell.stdout
        yield shell.stdout.readline().strip()


def new_database(server: str, name: str) -> str:
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server.rpartition('/')[0]}/{name}"


if __name__ == "__main__":
    sys.exit(main())
