"""Each process caches rulebooks. None may serve a stale one, or another campaign's."""

import re

from tests.campaigns.rules.homebrew_steps import boon_fields
from tests.faults.callers import Caller
from tests.faults.servers import Install


def add_grit(staff, campaign, summary):
    page, form = f"{campaign}homebrew/add/boon/", boon_fields("Grit", summary=summary)
    form["based_on"] = re.search(r'name="based_on" value="(\w*)"', staff.request(page).text)[1]
    shown = re.search(r'name="confirmed" value="(\w+)"', staff.request(page, form).text)[1]
    assert staff.request(page, form | {"confirmed": shown, "why": "We need it"}).status == 302


def test_one_campaigns_rules_never_reach_anothers(original, new_install, serve, tmp_path):
    install = new_install()
    (tmp_path / "again").symlink_to(install.folder)
    servers = [serve(each).ready() for each in (install, Install(tmp_path / "again"))]
    ours = original.seeded["campaign"]
    character, player = next(iter(original.seeded["players"].items()))
    spinners = [Caller(server.connect, original.seeded["spinner"]) for server in servers]
    rivals = [Caller(server.connect, player) for server in servers]
    founding = {"name": "Rival", "known_as": "Bo", "game": "ji-dian-station"}
    assert rivals[0].request("/campaigns/new/", founding).status == 302
    theirs = "/campaigns/rival/"
    # The rival's founder plays in our campaign, and so can read both.
    pages = [f"{ours}rules/boons/", f"/characters/{character}/build/boons/?q=grit"]
    pages += [f"{theirs}rules/boons/", "/rules/boons/"]

    def on_each_server():
        replies = [[caller.request(page) for page in pages] for caller in rivals]
        assert {reply.status for each in replies for reply in each} == {200}
        return [[set(re.findall(r"Grit of (\w+)", r.text)) for r in each] for each in replies]

    assert on_each_server() == [[set(), set(), set(), set()]] * 2
    add_grit(spinners[0], ours, "Grit of ours.")
    assert on_each_server() == [[{"ours"}, {"ours"}, set(), set()]] * 2
    add_grit(rivals[1], theirs, "Grit of theirs.")
    assert on_each_server() == [[{"ours"}, {"ours"}, {"theirs"}, set()]] * 2
