"""What works on Linux and fails on Windows or macOS.

mypy, with `--platform win32`, finds the modules and functions that are missing there.
"""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
SHIPPED = ["hitchpost", "campaigns", "characters", "rulesapp", "fixtures", "static", "templates"]
FILES = [path for top in SHIPPED for path in (CHECKOUT / top).rglob("*") if path.suffix != ".pyc"]
TRAPS = {
    "a strftime code that Windows lacks": r"%-[dmHIMSjy]|(strftime\(|\{\w[\w.]*:)[^)}]*%[eklPs]",
    "a path of Unix": r"""["']/(bin|usr|tmp|dev|etc|var)\b""",
    "a link, which Windows lets few make": r"symlink\w*\(|hardlink_to\(",
    "a file that Windows can't open twice": r"NamedTemporaryFile",
    "a forked process": r"""["']fork(server)?["']|preexec_fn""",
    "the system's own time zone": r"\.astimezone\(\)|time\.localtime",
}
OPENS_TEXT = r"\b(read_text|write_text|open|fdopen|TextIOWrapper)\(|\btext=True"
UNUSABLE_NAME = r'[<>:"\\|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)'


def traps_in(source):
    found = [name for name, pattern in TRAPS.items() if re.search(pattern, source)]
    if re.search(OPENS_TEXT, source) and any(map(leaves_out_encoding, ast.walk(ast.parse(source)))):
        found.append("text in the system's own encoding")
    return found


def leaves_out_encoding(node):
    if not isinstance(node, ast.Call) or "encoding" in (keywords := [k.arg for k in node.keywords]):
        return False
    owner, _, name = ast.unparse(node.func).rpartition(".")
    if "'utf-8'" in map(ast.unparse, node.args):
        return False
    if name in ("open", "fdopen"):
        is_binary = any(re.fullmatch(r"'[rwax]\+?b'", ast.unparse(each)) for each in node.args)
        is_a_zip = re.search("archive|zip", owner, re.IGNORECASE)
        return not (is_binary or is_a_zip or (owner, name) == ("os", "open"))
    is_a_method = owner and name in ("read_text", "write_text")
    return is_a_method or name == "TextIOWrapper" or (owner == "subprocess" and "text" in keywords)


def test_the_source_has_no_trap():
    sources = {path: path.read_text(encoding="utf-8") for path in FILES if path.suffix == ".py"}
    assert {path: traps for path, source in sources.items() if (traps := traps_in(source))} == {}


@pytest.mark.parametrize(
    "source",
    ['f"{day:%-d}"', 'day.strftime("%e")', "path.read_text()", "open(name)", 'run("/bin/sh")'],
)
def test_a_trap_is_found(source):
    assert traps_in(source)


def test_every_file_can_be_stored_on_any_system():
    assert [path for path in FILES if re.search(UNUSABLE_NAME, path.name.lower())] == []
    assert [path for path in FILES if path.is_symlink()] == []
    assert max(Counter(str(path).lower() for path in FILES).values()) == 1
