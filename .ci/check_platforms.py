"""Checks that Hitchpost installs on Windows and macOS with no compiler. It runs nothing there.

pip downloads a wheel of every dependency, and of each of theirs, for each kind of computer.
"""

import subprocess
import sys
import tomllib
from email import message_from_bytes
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).resolve().parents[1]
WINDOWS = {"sys_platform": "win32", "os_name": "nt", "platform_system": "Windows"}
MACOS = {"sys_platform": "darwin", "platform_system": "Darwin"}
PLATFORMS = {"win_amd64": WINDOWS, "macosx_11_0_arm64": MACOS, "macosx_11_0_x86_64": MACOS}
# This is published only as source, and is plain Python.
BUILT_HERE = "pyvips"


def main() -> None:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    python = project["requires-python"].removeprefix(">=")
    with TemporaryDirectory() as scratch:
        built = Path(scratch, "built")
        run_pip("wheel", "--no-deps", f"--wheel-dir={built}", BUILT_HERE)
        for platform, markers in PLATFORMS.items():
            folder = Path(scratch, platform)
            target = [f"--platform={platform}", f"--python-version={python}", "--only-binary=:all:"]
            wanted = project["dependencies"]
            while wanted:
                run_pip("download", *target, f"--find-links={built}", f"--dest={folder}", *wanted)
                wanted = still_lacking(folder, markers | {"python_version": python})
            print(f"All {len(list(folder.iterdir()))} packages have wheels for {platform}")


def run_pip(*arguments: str) -> None:
    options = ["--quiet", "--disable-pip-version-check", f"--constraint={CHECKOUT}/constraints.txt"]
    command = [sys.executable, "-m", "pip", *arguments, *options]
    subprocess.run(command, check=True)  # noqa: S603 (the arguments are our own)


def still_lacking(folder: Path, markers: dict[str, str]) -> list[str]:
    """pip leaves out what is needed only on another system than the one it runs on."""
    here, needed = set(), []
    for wheel in folder.iterdir():
        with ZipFile(wheel) as archive:
            name = next(name for name in archive.namelist() if name.endswith("-info/METADATA"))
            metadata = message_from_bytes(archive.read(name))
        here.add(canonicalize_name(metadata["Name"]))
        needed += map(Requirement, metadata.get_all("Requires-Dist", []))
    return [
        f"{each.name}{each.specifier}"
        for each in needed
        if each.marker
        and each.marker.evaluate(markers)
        and canonicalize_name(each.name) not in here
    ]


if __name__ == "__main__":
    main()
