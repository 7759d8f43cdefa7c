from typing import get_args

import pytest
from django.http import QueryDict

from campaigns.games import campaign_games
from campaigns.jidian.homebrew.effects import FOR_HITCHES
from characters.files import read_character
from rulesapp.games import all_engines
from rulesapp.homebrew.checking import homebrew_kinds
from rulesapp.jidian.catalogue.effects import Effect
from tests.campaigns.rules.changing import brew, confirm
from tests.campaigns.rules.homebrew_steps import (
    boon_fields,
    change_homebrew,
    confirm_homebrew,
    entry_fields,
    row_fields,
    set_standing,
    submit_homebrew_form,
    untouched_form_values,
)
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, ok, refusal, words

DODGY = {"type": "skill_bonus", "amount": 2, "skills": ["dodge", "guns:  pistol", ""]}


def test_every_type_of_effect_has_a_form():
    types = {get_args(e.model_fields["type"].annotation)[0] for e in get_args(get_args(Effect)[0])}
    assert set(FOR_HITCHES) == types


def untouched(form):
    data = QueryDict(mutable=True)
    for field in form:
        value = field.value()
        values = value if isinstance(value, list) else ["" if value is None else value]
        if choices := getattr(field.field, "choices", None):
            offered = [each for each in values if field.field.valid_value(each)]
            values = offered if field.use_fieldset else offered or [choices[0][0]]
        data.setlist(field.html_name, list(map(str, values)))
    for each in form.rows.values():
        for row in each.all:
            data.update({each.name: row.id, f"{row.form.prefix}-type": row.type})
            data.update(untouched(row.form))
    return data


@pytest.mark.parametrize("engine", all_engines(), ids=lambda engine: engine.key)
def test_no_built_in_entry_is_changed_by_passing_through_its_form(engine):
    catalogue, game = engine.built_in(), campaign_games()[engine.key]
    for entry in (each for each in catalogue.entries if each.kind in homebrew_kinds(catalogue)):
        editor = game.homebrew_edit_form(entry)
        data = untouched(editor(None, catalogue=catalogue, entry=entry))
        form = editor(data, catalogue=catalogue, entry=entry)
        assert form.is_valid(), (entry.name, form.errors)
        assert form.proposal.homebrew == {}, entry.name


def test_a_boon_is_added_from_names_and_stored_by_keys(spinner, campaign):
    assert change_homebrew(spinner, campaign, "add/boon", boon_fields("Cat's Grace", DODGY)) == {
        "boon": {
            "x-cats-grace": {
                "name": "Cat's Grace",
                "summary": "All about Cat's Grace.",
                "levels": [{"cp": 2}],
                "effects": [
                    {"type": "skill_bonus", "amount": 2, "skills": ["dodge", "guns: Pistol"]}
                ],
            }
        }
    }
    assert "Cat's Grace boon added" in spinner.read(campaign, "homebrew/")
    page = spinner.read(campaign, "homebrew/boon/x-cats-grace/")
    assert "Always: +2 to Dodge and Guns: Pistol." in page


def test_the_form_says_what_an_effect_will_do_as_it_is_typed(spinner, campaign):
    dark = {"type": "modifier", "when": "In the dark", "amount": -1, "rolls": "any"}
    typed = row_fields("effects", dark | {"tags": ["ranged"]}, {"type": "forbids"})
    said = words(spinner.post(campaign, "homebrew/add/hitch/", **typed))
    assert "In the dark: −1 on ranged skills. Once it is filled in" in said


def test_repricing_stores_the_price_alone_and_keeps_what_the_form_leaves_out(spinner, campaign):
    homebrew = change_homebrew(spinner, campaign, "boon/claim-to-hospitality", {"levels-5-cp": 7})
    assert list(homebrew["boon"]["claim-to-hospitality"]) == ["levels"]

    book = campaign.engine.built_in().hitches
    key, index, check = next(
        (key, index, effect)
        for key, hitch in book.items()
        for index, effect in enumerate(hitch.effects)
        if effect.type == "check" and effect.modifiers
    )
    homebrew = change_homebrew(
        spinner, campaign, f"hitch/{key}", {f"effects-{index}-difficulty": 9}
    )
    after = campaign.engine.built_in().with_homebrew(homebrew).hitches[key].effects[index]
    assert after == check.model_copy(update={"difficulty": 9})


def test_a_topic_joins_its_namesake_and_a_keyword_finds_the_entry(spinner, campaign):
    homebrew = change_homebrew(
        spinner, campaign, "boon/voice", {"topic": "money", "keywords": ["yodel"]}
    )
    assert homebrew == {"boon": {"voice": {"topic": "Money", "keywords": ["yodel"]}}}
    [(found, _)] = spinner.get(campaign, "homebrew/", q="yodelling").context["found"]
    assert found.name == "Voice"


def test_a_renamed_entry_still_answers_to_the_books_name(spinner, campaign):
    homebrew = change_homebrew(spinner, campaign, "boon/voice", {"name": "Silver Tongue"})
    assert homebrew == {"boon": {"voice": {"name": "Silver Tongue", "aliases": ["Voice"]}}}


@pytest.mark.parametrize(
    ("page", "typed", "control", "cause"),
    [
        ("add/boon", boon_fields("allies"), "id_name", "“allies” already means the boon Ally."),
        ("add/boon", boon_fields("Lucky", cp=101), "id_levels-n0-cp", "less than or equal to 100"),
        (
            "add/boon",
            boon_fields("Lucky", DODGY | {"skills": ["Dodge", "Stelth"]}),
            "id_effects-n0-skills",
            "There is no skill “Stelth”, so untick it. Did you mean “Stealth”?",
        ),
        (
            "add/boon",
            boon_fields("Lucky", {"type": "either_hand"}, DODGY | {"at_levels": "3"}),
            "id_effects-n1-at_levels",
            "There is no level 3.",
        ),
        ("add/boon", boon_fields("Lucky", repeatable="on"), "id_prompt", "it needs a question"),
        (
            "add/boon",
            boon_fields("Lucky", choices=["Red"]),
            "id_prompt",
            "needs a letter or a digit",
        ),
        (
            "skill/computer-operations",
            {"requires": ["Computer Hacking"]},
            "id_requires",
            "Computer Operations needs Computer Hacking, which needs Computer Operations.",
        ),
        ("add/specialty", {"skill": "guns", "names": ["PISTOL"]}, "id_names", "listed twice"),
        ("add/talent", entry_fields("Knack", cp=2), "id_skills", "Give it some skills"),
    ],
)
def test_a_refusal_is_beside_its_control_with_everything_kept(
    spinner, campaign, page, typed, control, cause
):
    response = submit_homebrew_form(spinner, campaign, page, typed)
    assert cause in response.text.partition(f'id="{control}_error"')[2].partition("</ul>")[0]
    kept = untouched_form_values(response)
    for name, value in typed.items():
        for each in value if isinstance(value, list) else [value]:
            assert " ".join(str(each).split()) in [text.strip() for text in kept[name]]


def test_a_fault_in_another_entry_is_named(spinner, campaign):
    response = submit_homebrew_form(
        spinner, campaign, "skill/guns", {"specialty": "none", "specialties": []}
    )
    assert "The talent group “Gunslinger”: Guns has no specialties." in words(response)


def test_going_back_from_the_preview_keeps_the_form(spinner, campaign):
    previewed = submit_homebrew_form(spinner, campaign, "add/boon", boon_fields("Lucky", DODGY))
    back = untouched_form_values(confirm(spinner, previewed, change="true"))
    assert (back["name"], back["effects-n0-amount"]) == (["Lucky"], ["2"])
    campaign.ruleset.refresh_from_db()
    assert campaign.ruleset.homebrew == {}


def test_confirming_twice_adds_one(spinner, campaign):
    previewed = submit_homebrew_form(spinner, campaign, "add/boon", boon_fields("Lucky"))
    confirm_homebrew(spinner, campaign, previewed)
    assert "how the rules stand already" in words(confirm(spinner, previewed))
    assert campaign.rule_changes.count() == 1


def test_a_stale_form_is_told_once_and_keeps_its_text(spinner, campaign):
    url = f"{campaign.get_absolute_url()}homebrew/boon/voice/"
    stale = untouched_form_values(spinner.client.get(url)) | {"summary": "Mine."}
    change_homebrew(spinner, campaign, "boon/voice", {"levels-0-cp": 2})
    told = spinner.client.post(url, stale)
    assert "Someone else changed this" in words(told)
    homebrew = confirm_homebrew(
        spinner, campaign, spinner.client.post(url, untouched_form_values(told))
    )
    assert homebrew == {"boon": {"voice": {"summary": "Mine."}}}


def test_a_built_in_entry_is_withdrawn_restored_and_reset(spinner, campaign):
    def to(standing):
        return confirm_homebrew(
            spinner, campaign, set_standing(spinner, campaign, "boon/voice", standing)
        )

    change_homebrew(spinner, campaign, "boon/voice", {"levels-0-cp": 2})
    assert to("withdrawn") == {"boon": {"voice": {"levels": [{"cp": 2}], "withdrawn": True}}}
    assert "Voice boon changed withdrawn" in spinner.read(campaign, "homebrew/")
    assert change_homebrew(spinner, campaign, "boon/voice", {"levels-0-cp": 3})["boon"]["voice"][
        "withdrawn"
    ]
    assert to("offered") == {"boon": {"voice": {"levels": [{"cp": 3}]}}}
    assert to("gone") == {}


def test_an_added_entry_goes_only_once_nothing_names_it_and_nobody_has_it(spinner, campaign):
    def delete(page):
        return set_standing(spinner, campaign, page, "gone")

    change_homebrew(spinner, campaign, "add/skill", entry_fields("Rigging", attributes=["Agility"]))
    change_homebrew(
        spinner, campaign, "add/boon", boon_fields("Deckhand", DODGY | {"skills": ["Rigging"]})
    )
    assert "while it is named in Deckhand" in words(delete("skill/x-rigging"))

    character = CharacterFactory(campaign=campaign)
    player, tap = Visitor(character.owner), {"kind": "boon", "key": "x-deckhand"}
    ok(player.post(character, "build/boons/", **tap, level=1))
    assert "withdrawn but not deleted" in words(delete("boon/x-deckhand"))
    ok(player.post(character, "build/boons/", **tap, level=0))
    previewed = delete("boon/x-deckhand")
    confirm_homebrew(spinner, campaign, previewed)
    assert confirm(spinner, previewed).status_code == 302
    assert confirm_homebrew(spinner, campaign, delete("skill/x-rigging")) == {}


def test_a_family_can_be_started_and_joined(spinner, campaign):
    change_homebrew(spinner, campaign, "add/boon", boon_fields("Lucky", family="*"))
    homebrew = change_homebrew(
        spinner, campaign, "add/hitch", boon_fields("Jinxed", family="lucky")
    )
    assert homebrew["hitch"]["x-jinxed"]["family"] == "lucky"
    assert "named in Jinxed" in words(set_standing(spinner, campaign, "boon/x-lucky", "gone"))

    character = CharacterFactory(campaign=campaign)
    player = Visitor(character.owner)
    ok(player.post(character, "build/hitches/", kind="hitch", key="x-jinxed"))
    clash = player.post(character, "build/boons/", kind="boon", key="x-lucky")
    assert "Jinxed and Lucky don't go together" in refusal(clash)
    assert read_character(player.get(character, "export/").getvalue()).sheet.legal


def test_names_without_latin_letters_get_keys_of_their_own(spinner, campaign):
    for name in ("幸运", "倒霉", "Luck 一", "Luck 二"):
        homebrew = change_homebrew(spinner, campaign, "add/boon", boon_fields(name))
    assert len(homebrew["boon"]) == 4


def test_what_needs_approval_is_chosen_on_one_page(spinner, campaign):
    ticked = untouched_form_values(spinner.get(campaign, "homebrew/approval/"))
    typed = {"boon": [*set(ticked["boon"]) - {"ally"}, "voice"], "talent": ["scrapper"]}
    assert change_homebrew(spinner, campaign, "approval", typed) == {
        "boon": {"ally": {"needs_approval": False}, "voice": {"needs_approval": True}},
        "talent": {"scrapper": {"needs_approval": True}},
    }
    character = CharacterFactory(campaign=campaign, takes=["Ally: Jo", "Voice", "Scrapper"])
    assert {e.key for e in spinner.load(character).build.waiting} == {"voice", "scrapper"}


def test_the_search_finds_the_books_entries_and_the_campaigns_alone(spinner, campaign):
    brew(CampaignFactory(), {"sphere": {"x-guild": entry_fields("Voice Guild")}})
    page = spinner.read(campaign, "homebrew/", q="voice")
    assert "Voice boon People like to listen" in page
    assert "Voice Guild" not in page


@pytest.mark.parametrize(
    ("page", "typed", "stored"),
    [
        ("add/skill", {"base_attributes": ["AGL", "STR"]}, {"base": ["AGL", "STR"]}),
        ("add/skill", {"base": 15, "tags": ["unseen"]}, {"base": 15, "tags": ["unseen"]}),
        (
            "add/knowledge",
            {"base": 1, "times": ["INT"]},
            {"base": 1, "knowledge": True, "multiples": [{"attribute": "INT"}]},
        ),
        (
            "add/weapon-group",
            {"suggestions": ["Gaff"]},
            {"specifics": "weapons", "suggestions": ["Gaff"], "tags": ["combat"]},
        ),
    ],
)
def test_each_sort_of_percentile_skill_can_be_added(db, page, typed, stored):
    campaign = CampaignFactory(game="percentile")
    common = entry_fields("Sailing", attributes=["AGL"], cost=3)
    homebrew = change_homebrew(Visitor(campaign.spinner), campaign, page, common | typed)
    assert homebrew == {"skill": {"x-sailing": common | stored}}


def test_new_effects_under_the_old_words_prompt_a_rewording(spinner, campaign):
    prompt = "If that is no longer true, go back and reword it."
    no_effects = row_fields("effects")
    assert prompt in words(submit_homebrew_form(spinner, campaign, "boon/voice", no_effects))
    for typed in (no_effects | {"summary": "Pleasant."}, row_fields("levels", {"cp": 4})):
        previewed = submit_homebrew_form(spinner, campaign, "boon/voice", typed)
        assert ("preview" in previewed.context, prompt in words(previewed)) == (True, False)
