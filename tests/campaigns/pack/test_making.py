from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.members import moves
from campaigns.models.pack import Pack, PackChunk, PackPart
from campaigns.pack import keeping, making, sheets, views
from hitchpost.accounts.data.deleting import delete_account
from tests.characters.paper.reading import pages, text
from tests.factories import MemberFactory
from tests.jobs import run_jobs, take_next_turn
from tests.visitors import Visitor, ok


@pytest.fixture
def cast(played_by, monkeypatch):
    monkeypatch.setattr(making, "SHEETS_IN_A_STEP", 2)
    return [played_by(name.lower(), name) for name in ("Ada", "Bodhi", "Cy")]


def printed(spinner, pack):
    return pages(spinner.get(pack, "pack.pdf", sides=1))


def test_it_is_made_in_steps_with_no_page_open(campaign, cast, begin, spinner, monkeypatch):
    monkeypatch.setattr(keeping, "CHUNK_BYTES", 20_000)
    pack = begin(*cast)
    take_next_turn(), take_next_turn()
    assert "2 of 3 characters" in spinner.read(pack.job)
    assert spinner.get(pack, "pack.pdf").status_code == 302
    assert not campaign.printed.exists()
    colleague = Visitor(MemberFactory(campaign=campaign, staff=True).user)
    assert "is being made" in colleague.read(pack)
    run_jobs()
    assert len(printed(colleague, pack)) == 1 + 3
    assert campaign.printed.count() == 3
    assert not PackPart.objects.exists()


def test_another_pack_is_for_the_same_game_and_not_the_next(campaign, cast, make, spinner):
    today = campaign.ruleset.today()
    _, later = (campaign.games.create(day=today + timedelta(days=days)) for days in (1, 30))
    pack = make(cast[0], game=later.pk)
    assert spinner.client.get(pack.job.back_url).context["game"] == later
    assert f'href="{pack.job.back_url}">Make another' in spinner.get(pack).text


def test_a_cancelled_pack_leaves_nothing(campaign, cast, begin, spinner):
    pack = begin(*cast)
    take_next_turn()
    ok(spinner.post(pack.job, "cancel/"))
    run_jobs()
    assert (Pack.objects.count(), PackPart.objects.count(), campaign.printed.count()) == (0, 0, 0)


def test_a_step_that_two_workers_take_prints_nobody_twice(cast, begin, spinner, monkeypatch):
    pack = begin(*cast)

    def overtaken(*arguments, **named):
        monkeypatch.setattr(making, "typeset_lines", sheets.typeset_lines)
        making.MakingPack(pack.job).take_step()
        return sheets.typeset_lines(*arguments, **named)

    monkeypatch.setattr(making, "typeset_lines", overtaken)
    run_jobs()
    assert len(printed(spinner, pack)) == 1 + 3


def test_a_worker_that_dies_while_storing_the_file_leaves_none_of_it(
    cast, begin, spinner, monkeypatch
):
    pack, store_file = begin(*cast), keeping.store_file
    take_next_turn(), take_next_turn()

    def killed(*arguments, **named):
        store_file(*arguments, **named)
        raise SystemExit

    monkeypatch.setattr(keeping, "store_file", killed)
    with pytest.raises(SystemExit):
        take_next_turn()
    monkeypatch.setattr(keeping, "store_file", store_file)
    run_jobs()
    assert len(printed(spinner, pack)) == 1 + 3
    assert PackChunk.objects.count() == 2


def test_a_character_that_leaves_in_the_middle_is_left_out(campaign, cast, begin, spinner):
    pack = begin(*cast)
    take_next_turn()
    moves.take_out(campaign, spinner.load(cast[1]))
    run_jobs()
    found = printed(spinner, pack)
    assert len(found) == 1 + 2
    assert "Bodhi" not in "".join(found)


def test_a_pack_is_withheld_once_a_character_has_left_until_it_is_made_again(
    campaign, cast, make, spinner
):
    pack = make(*cast)
    moves.take_out(campaign, spinner.load(cast[1]))
    assert spinner.get(pack, "pack.pdf").status_code == 302
    keeping.delete_stale_packs()
    assert not PackChunk.objects.exists()
    assert "has left the campaign" in spinner.read(pack)
    ok(spinner.post(pack, "again/"))
    run_jobs()
    words = text(spinner.get(pack, "pack.pdf")) + text(spinner.get(pack, "crib.pdf"))
    assert ("Cy" in words, "Bodhi" in words) == (True, False)


def test_a_deleted_account_takes_the_files_that_held_it(cast, make, spinner):
    with_ada, without = make(*cast[:2]), make(cast[1])
    delete_account(cast[0].owner)
    assert not with_ada.chunks.exists()
    assert "is ready" in spinner.read(without)


def test_with_no_worker_a_small_pack_is_made_at_once(cast, begin, spinner, monkeypatch):
    monkeypatch.setattr(views, "worker_is_running", lambda: False)
    assert "is ready" in spinner.read(begin(*cast))


def test_old_packs_are_cleared_out(played_by, make, spinner, monkeypatch):
    monkeypatch.setattr(keeping, "PACKS_KEPT", 1)
    ada = played_by("a", "Ada")
    _, newest = make(ada), make(ada)
    keeping.delete_stale_packs()
    assert list(Pack.objects.all()) == [newest]
    assert "is ready" in spinner.read(newest)
    Pack.objects.update(made_at=timezone.now() - timedelta(days=8))
    assert spinner.get(newest).status_code == 404
    keeping.delete_stale_packs()
    assert not Pack.objects.exists()
