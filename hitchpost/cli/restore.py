"""`hitchpost restore`: puts a backup in place of everything."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hitchpost.cli import Subparsers


def add_parser(subparsers: Subparsers) -> ArgumentParser:
    parser = subparsers.add_parser("restore", help="bring everything back from a backup")
    parser.add_argument("file", metavar="FILE", type=Path, help="made by `hitchpost backup`")
    parser.add_argument(
        "--overwrite", action="store_true", help="replace this install's data, after backing it up"
    )
    return parser


def run(args: Namespace) -> int:
    from hitchpost.install import prepare

    prepare()
    from hitchpost.backup.restoring import restore

    manifest, replaced = restore(args.file, overwrite=args.overwrite)
    print(f"Restored {manifest.summary}, as of {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
    if replaced:
        print(f"What was here before is saved in {replaced}")
    return 0
