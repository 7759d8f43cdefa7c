"""From the upload to the saved cast, on the pages and by the command, and back out again."""

import json
from html.parser import HTMLParser
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from campaigns.importing import limits, saving
from campaigns.slips.players import Players
from campaigns.tables.tabs import Unreadable
from characters.files.games import format_of
from characters.loading import load_as_staff
from characters.models import Character, State
from rulesapp.engine.problems import Refused
from rulesapp.registry import PERCENTILE
from tests.campaigns.importing.reading import HEADINGS, plan_of, with_columns
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, words

CAST = with_columns("Player,Skills,Secret hitches", "Dana,Dodge 3,Programmed", "Eli,Judo 1,")
WITH_UNKNOWNS = with_columns("Skills", '"Stelth 2, Xenology 3, Juggling 1"')


class Controls(HTMLParser):
    """What a page's form would send as it stands, and what each of its labelled controls adds."""

    def __init__(self, response):
        super().__init__()
        self.fields, self.labelled, self._last = {}, {}, None
        self.feed(response.text.partition("<main")[2])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        pair = {attrs.get("name"): attrs.get("value", "")}
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields[self._select] = attrs["value"]
        elif tag == "button" or attrs.get("type") == "radio":
            self._last = pair if "name" in attrs else {}
            self.fields |= pair if "checked" in attrs else {}
        elif tag == "input":
            self.fields |= pair

    def handle_data(self, data):
        if self._last is not None and data.strip():
            self.labelled.setdefault(data.strip(), []).append(self._last)
            self._last = None


def upload(visitor, campaign, text):
    file = SimpleUploadedFile("cast.csv", text.encode())
    return ok(visitor.client.post(f"{campaign.get_absolute_url()}import/", {"file": file}))


def tap(visitor, page, *labels, **fields):
    controls = Controls(page)
    for label in labels:
        fields |= controls.labelled[label][0]
    return ok(visitor.client.post(page.request["PATH_INFO"], controls.fields | fields))


def run_import(campaign, tmp_path, text, *options):
    (file := tmp_path / "cast.csv").write_bytes(text.encode())
    call_command(
        "import", campaign.slug, file, *options, stdout=(out := StringIO()), stderr=StringIO()
    )
    return out.getvalue()


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setattr("hitchpost.hosting.install.prepare_install", lambda: None)


def test_nothing_is_saved_until_staff_confirm(campaign, spinner):
    columns = upload(spinner, campaign, CAST)
    assert "2 characters found" in words(columns)
    preview = tap(spinner, columns, "Go on")
    assert "Secret hitches Programmed" in words(preview)
    assert not campaign.characters.exists()

    done = spinner.client.get(tap(spinner, preview, "Move 2 in")["Location"])
    assert f"/campaigns/{campaign.slug}/slips/" in done.text
    players = Players(campaign)
    cast = {(c.name, players.name_of(c), c.state) for c in campaign.characters}
    assert cast == {("Ivo Rook", "Dana", State.APPROVED), ("Ivo Rook Jr", "Eli", State.APPROVED)}


def test_doubts_become_an_entry_homebrew_and_a_note(campaign, spinner):
    asked = tap(spinner, upload(spinner, campaign, WITH_UNKNOWNS), "Go on")
    assert "3 things to settle" in words(asked)
    xenology = Controls(asked).labelled["A new skill, on Smarts"][1]
    preview = tap(spinner, asked, "Keep the rest as notes", **xenology)
    assert "Your answers" in words(tap(spinner, preview, "Back"))
    assert not campaign.rule_changes.exists()

    tap(spinner, preview, "Move 1 in")
    [ivo] = load_as_staff(campaign.characters, None)
    levels = {line.name: line.level for line in ivo.sheet.skills}
    assert (levels["Stealth"], levels["Xenology"], ivo.character.notes) == (2, 3, "Juggling 1")
    assert campaign.rule_changes.count() == 1


def test_staff_can_say_what_a_column_is_and_the_campaign_remembers(campaign, spinner, tmp_path):
    columns = upload(spinner, campaign, with_columns("XP to play with", "7"))
    assert "or what is left to spend?" in words(tap(spinner, columns, "Go on"))
    key = columns.context["columns"][0].key
    tap(spinner, tap(spinner, columns, "Go on", **{key: "unspent"}), "Move 1 in")
    lines = run_import(
        campaign, tmp_path, with_columns("XP to play with", "7", "9"), "--json"
    ).splitlines()
    assert [json.loads(line)["xp"]["unspent"] for line in lines] == [9, 7]


def test_the_preview_says_how_a_plain_xp_column_is_taken(campaign, spinner):
    preview = tap(spinner, upload(spinner, campaign, with_columns("XP", "7")), "Go on")
    assert "“XP” is taken as what is left to spend." in words(preview)


def test_the_same_file_adds_nobody_and_overwrites_nothing(campaign, tmp_path):
    run_import(campaign, tmp_path, CAST)
    campaign.characters.filter(name="Ivo Rook").update(name="Ivo the Red")
    before = list(campaign.characters.order_by("pk").values())
    printed = run_import(campaign, tmp_path, CAST.replace("Dodge 3", "Xenology 5"))
    assert printed.count("already here") == 2
    assert list(campaign.characters.order_by("pk").values()) == before


def test_a_preview_that_is_outdated_saves_nothing(campaign, spinner):
    preview = tap(spinner, upload(spinner, campaign, CAST), "Go on")
    plan = plan_of(campaign, CAST)
    CharacterFactory(campaign=campaign, name="Ivo Rook")
    assert "nothing is saved" in words(tap(spinner, preview, "Move 2 in"))
    with pytest.raises(Refused, match="a moment ago"):
        saving.save_plan(plan, None)
    assert campaign.characters.count() == 1


def test_a_failure_halfway_leaves_nothing(campaign, monkeypatch):
    plan = plan_of(campaign, CAST)
    monkeypatch.setattr(plan.mapping, "remember", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        saving.save_plan(plan, None)
    assert not Character.objects.exists()


def test_an_import_is_taken_back_only_while_untouched(campaign, spinner):
    made = saving.save_plan(plan_of(campaign, CAST), None)
    ok(spinner.post(made, "take-back/"))
    assert not Character.objects.exists()

    made = saving.save_plan(plan_of(campaign, CAST), None)
    spinner.award(campaign, 2, campaign.characters.get(name="Ivo Rook Jr"))
    spinner.post(made, "take-back/")
    assert "Ivo Rook Jr has been claimed, played or changed" in spinner.read(made)
    assert campaign.characters.count() == 2


@pytest.mark.parametrize(
    ("text", "status"), [(WITH_UNKNOWNS, 1), ("Shopping\nEggs,Milk", 2), (HEADINGS, 2), ("", 2)]
)
def test_the_command_saves_nothing_in_doubt_or_unreadable(campaign, tmp_path, text, status):
    with pytest.raises(CommandError) as raised:
        run_import(campaign, tmp_path, text)
    assert (raised.value.returncode, campaign.characters.count()) == (status, 0)


def test_a_file_with_too_much_in_doubt_is_refused(campaign, spinner, monkeypatch):
    monkeypatch.setattr(limits, "QUESTIONS", 2)
    page = tap(spinner, upload(spinner, campaign, WITH_UNKNOWNS), "Go on")
    assert "Is the file for this campaign's game?" in words(page)


def test_a_dry_run_reports_broken_rules_and_no_secret(campaign, tmp_path):
    printed = run_import(
        campaign, tmp_path, CAST.replace("Dodge 3", "Dodge 7"), "--json", "--dry-run"
    )
    first = json.loads(printed.splitlines()[0])
    assert (first["skills"]["Dodge"]["level"], first["problems"][0]["code"]) == (7, "level-range")
    assert not campaign.characters.exists()


def sheets_of(campaign):
    sheets = []
    for loaded in load_as_staff(campaign.characters.order_by("name"), None):
        values = format_of(loaded.book.game).sheet_values(loaded.sheet)
        rolls = {key: value for key, value in values.items() if key not in ("cp", "xp")}
        sheets.append((loaded.character.story, rolls, loaded.sheet.xp.unspent))
    return sheets


def exported(campaign):
    return Visitor(campaign.spinner).get(campaign, "exports/roster.csv").content.decode()


def test_the_export_imports_again_to_the_same_sheets(campaign, tmp_path):
    takes = ["Guns: Pistol 3", "Area Knowledge: Deck 3, aft 2", "Toughness 2", "Amnesia"]
    takes += ["Contacts: Bo (secret); Dock 9 aft", "Influence: Guild 2", "Cultural Adaptability"]
    notes = "=first line\n- second, with a comma"
    CharacterFactory(campaign=campaign, name="-Ivo", takes=takes, notes=notes, gear="A hat", xp=7)
    CharacterFactory(
        campaign=campaign, name="Knife", takes=["Gunslinger"], finished=True, owner=None
    )
    run_import(other := CampaignFactory(), tmp_path, exported(campaign))
    assert sheets_of(other) == sheets_of(campaign)
    assert exported(other).replace(",no,", ",yes,") == exported(campaign).replace(",no,", ",yes,")


def test_the_percentile_export_imports_again_to_the_same_sheets(db, tmp_path):
    crew, other = CampaignFactory.create_batch(2, game=PERCENTILE)
    skills = {"Point swords: Epée": 5, "Vehicle: Car": 1, "Swim": 3, "Language: Hindi": 2}
    PercentileCharacterFactory(campaign=crew, skills=skills, xp=4)
    run_import(other, tmp_path, exported(crew))
    assert sheets_of(other) == sheets_of(crew)


def test_too_many_traits_are_refused_before_any_is_read(campaign, monkeypatch):
    monkeypatch.setattr("campaigns.importing.cast.TRAITS", 2)
    monkeypatch.delattr("campaigns.importing.cells.ColumnReader.read")
    text = "Name,Might,Agility,Smarts,Vigor,Resolve,Skills\nIvo,2,2,2,2,2,Dodge 1; Judo 1; Knife 2"
    with pytest.raises(Unreadable, match="over 2 traits"):
        plan_of(campaign, text)
