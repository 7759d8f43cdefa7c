"""Runs each part in a process and an install of its own, on each database."""

import os
import platform
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

CHECKOUT = Path(__file__).resolve().parents[1]
PARTS = ("pages", "weight", "growth", "preview", "pack", "load")
DATABASES = ("sqlite", "postgresql")


def main() -> int:
    parser = ArgumentParser(prog="make bench", description="Says of each target if it is met.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--database", choices=DATABASES, help="default: both")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
    parts = args.parts or PARTS

    busy = f"load average {os.getloadavg()[0]:.1f}"
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {busy}", flush=True)
    ran = []
    with TemporaryDirectory(prefix="hitchpost-bench-") as scratch:
        if args.database != "postgresql":
            ran += [run(part, Path(scratch)) for part in parts]
        if args.database != "sqlite":
            with postgresql() as server:
                if server:
                    ran += [run(part, Path(scratch), new_database(server, part)) for part in parts]
                else:
                    print("\nPostgreSQL was not measured: .ci/postgresql.sh cannot start it here.")
    return int(not (ran and all(ran)))


def run(part: str, data_dir: Path, database_url: str = "") -> bool:
    print(f"\n{part}, on {'PostgreSQL' if database_url else 'SQLite'}", flush=True)
    # The folder is shared so that static files are compressed once. The database is not.
    for file in data_dir.glob("*.sqlite3*"):
        file.unlink()
    environment = {k: v for k, v in os.environ.items() if not k.startswith("HITCHPOST_")} | {
        "DJANGO_SETTINGS_MODULE": "hitchpost.serve_settings",
        "HITCHPOST_DATA_DIR": str(data_dir),
        "DATABASE_URL": database_url,
        "EMAIL_URL": "",
    }
    command = [sys.executable, "-m", "benchmarks.part", part]
    return subprocess.run(command, cwd=CHECKOUT, env=environment, check=False).returncode == 0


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
