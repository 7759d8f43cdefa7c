"""`hitchpost backup`: everything in one file, while the site runs."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hitchpost.cli import Subparsers


def add_parser(subparsers: Subparsers) -> ArgumentParser:
    parser = subparsers.add_parser("backup", help="save everything in one file")
    parser.add_argument("file", metavar="FILE", type=Path, help="an older backup is replaced")
    return parser


def run(args: Namespace) -> int:
    from hitchpost.install import prepare

    prepare()
    from hitchpost.backup.saving import back_up

    manifest, kept = back_up(args.file)
    print(f"Saved {manifest.summary} in {args.file}")
    if kept:
        print(f"The backup that was there holds other or far more data, so it is kept as {kept}")
    return 0
