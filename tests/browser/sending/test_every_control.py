"""Every control that writes has its reply lost, is retried, and counts once."""

from datetime import timedelta
from uuid import uuid4

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils.timezone import localdate
from playwright.sync_api import expect

from campaigns.models import Campaign, Dossier
from characters.jidian.play.forms import MARK_FORMS
from characters.percentile.builder.forms import FORMS
from tests.campaigns.rules.changing import brew
from tests.characters.files.samples import ADA, typed
from tests.characters.portraits.pictures import red_corner, saved
from tests.factories import (
    PASSWORD,
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    PercentileCharacterFactory,
    UserFactory,
)
from tests.test_access import routes
from tests.visitors import Visitor, ok

# The first is how a page asks about a lost reply. The second only shows a preview.
COVERED = {"receipt", "characters:import"}
# These only start a job that makes a PDF.
COVERED |= {"campaigns:pack_crib", "campaigns:game_crib", "campaigns:slips_pdf"}
# These only start a job that reads, or cancel one, which is harmless to repeat.
COVERED |= {"campaigns:export_roster", "campaigns:export_xp", "campaigns:refunds"}
COVERED |= {"account_download", "jobs:cancel"}
# This only leads to another page.
COVERED |= {"campaigns:use_selection"}
MENU = "#more-menu"
ANY_ARGUMENT = {"mode": "build", "game": "percentile", "member_id": 1, "section": "skills"}


def covers(namespace, names):
    def mark(test):
        test.routes = getattr(test, "routes", set()) | {namespace + n for n in names.split()}
        COVERED.update(test.routes)
        return test

    return mark


def upload(phone, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    phone.page.locator("[type=file]").set_input_files(file)


def test_every_route_that_takes_a_post_is_covered_here(db):
    client = Client()
    client.force_login(UserFactory())
    uncovered = set()
    for name, needs in routes():
        url = reverse(name, kwargs={each: ANY_ARGUMENT.get(each, uuid4()) for each in needs})
        if name not in COVERED and client.post(url).status_code != 405:
            uncovered.add(name)
    assert uncovered == set()


@covers("account_", "signup login logout change_password email delete")
def test_an_account(phones):
    phone, new_password = phones(), "another long passphrase"

    def signing_in(name, /, **fields):
        button = phone.button(name, **fields)
        phone.change(button.click, repeats_harmlessly=True)
        expect(phone.page.get_by_role("link", name="Campaigns")).to_be_visible()

    phone.open("/accounts/signup/")
    signing_in("Sign up", username="Bea", password1=PASSWORD)
    assert User.objects.count() == 1
    phone.open("/accounts/email/").tap("Add this address", email="bea@example.org")
    phone.tap("Remove")
    phone.open("/accounts/password/change/")
    phone.tap("Change", oldpassword=PASSWORD, password1=new_password, password2=new_password)
    expect(phone.page.get_by_role("main")).to_contain_text("Password successfully changed")

    phone.open("/accounts/login/")
    signing_in("Sign in", login="Bea", password=new_password)
    phone.open("/accounts/logout/").change(phone.button("Sign out").click, repeats_harmlessly=True)
    phone.open("/accounts/login/").go_on("Sign in", login="Bea", password=new_password)
    phone.open("/accounts/data/").tap("Delete my account", password=new_password)
    expect(phone.page.get_by_role("main")).to_contain_text("Your account is deleted")


@covers("characters:", "new story builder finish reopen record_xp undo reverse withdraw")
@covers("characters:", "copy archive bring_back confirm_import")
def test_a_character_outside_a_campaign(phones):
    user = UserFactory()
    phone = phones(user)
    phone.open("/characters/new/").tap("Start blank", name="Ada")
    ada = user.characters.get()
    concept = phone.page.get_by_label("Concept")
    phone.change(lambda: concept.fill("A surgeon"), again=concept.blur)
    phone.open(ada, "build/attributes/").tap("Smarts 3")
    phone.open(ada, "build/boons/?entry=boon:contacts").tap("Add", "#entry", detail="A clerk")
    phone.open(ada, "build/review/").tap("Finish")
    phone.open(ada, "build/review/").tap("Back to a draft")
    Visitor(user).hand_in(ada)

    phone.open(ada, "history/").tap("Record it", reason="A game")
    phone.open(ada, "build/skills/?q=stealth").tap("Add Stealth")
    phone.open(ada, "history/").tap("Undo")
    phone.open(ada, "history/").tap("Reverse it", "[id^=reverse-] >> nth=0", reason="A slip")
    phone.open(ada, "plan/skills/?q=stealth").tap("Plan Stealth")
    phone.open(ada, "plan/review/").tap("Remove")

    phone.open(ada).tap("Archive", MENU)
    phone.open(ada).tap("Bring back")
    phone.open(ada).tap("Make a copy", MENU)
    phone.open("/characters/import/")
    upload(phone, "ada.json", typed(**ADA))
    phone.go_on("Check the file").tap("Import")


@covers("characters:", "play_mark play_undo play_add_item play_change_item play_remove_item")
def test_playing_ji_dian_station(phones):
    ada = CharacterFactory(takes=["Big Hero", "Finance 2"], finished=True)
    phone = phones(ada.owner).open(ada, "play/")

    def show(panel):
        phone.open(ada, "play/").button(panel, ".switcher").click()
        return phone

    for name in ("Lose Subdual", "Recover Subdual", "Spend one", "Refresh", "Undo"):
        show("Wounds").tap(name, "#panel-wounds")
    show("Wounds").tap("Lose Hits", "#panel-wounds", amount="4")
    show("Wounds").tap("Mark as stabilized")
    show("Wounds").tap("Heal Hits")
    show("More").tap("Spend", "#money", amount="5", note="Tea")
    show("More").tap("Receive", "#money", amount="7")
    phone.open(ada, "purse/").tap("Take", "#income")
    phone.open(ada, "kit/").tap("Add armor", "#new-armor-form", name="A vest", rating="2")
    phone.open(ada, "kit/").tap("Save", rating="3")
    phone.open(ada, "kit/").tap("Remove")
    show("More").button("Finance", "#panel-more").click()
    phone.page.locator("#die-action").get_by_label("6").check(force=True)
    phone.page.locator("#die-difficulty").get_by_label("1").check(force=True)
    phone.tap("Mark it in the purse")
    assert phone.values_of("kind") >= set(MARK_FORMS)


@covers("characters:", "builder play_check play_day")
def test_a_percentile_character(phones):
    jo = PercentileCharacterFactory(skills={"Point swords": 1, "Point swords: Epée": 1})
    phone = phones(jo.owner)
    score = phone.open(jo, "build/attributes/").page.locator("#INT-score")
    score.fill("13")
    phone.change(score.blur)
    phone.open(jo, "build/attributes/").tap("for STR")
    phone.open(jo, "build/weapons/").tap("Raise Point swords to")
    phone.open(jo, "build/weapons/").tap("Take back a raise of Point swords,")
    phone.open(jo, "build/skills/?entry=skill:language").tap("Add as native", detail="Welsh")
    phone.open(jo, "build/skills/?entry=skill:language:Welsh").tap("Remove Welsh")
    phone.open(jo, "build/languages/").tap("English 4")
    player = Visitor(jo.owner)
    player.hand_in(jo)
    ok(player.post(jo, "history/record/", amount=20, dated=localdate(), reason="A game"))

    swim, swords = "build/skills/?entry=skill:swim", "build/weapons/?entry=skill:point-swords:"
    phone.open(jo, swim).tap("Roll here for training")
    phone.open(jo, swim).tap("Put it on", amount="12")
    phone.open(jo, swim).tap("Raise Swim by")
    phone.open(jo, swords + "Epée").tap("Put it on", amount="2")
    phone.open(jo, swords + "Epée").tap("Convert")
    weapon = {"skill": "point-swords", "detail": "Sabr", "adding": 1, "amount": 1}
    ok(player.post(jo, "build/skills/", do="allot", **weapon))
    phone.open(jo, swords + "Sabr").tap("Rename", name="Sabre")
    phone.open(jo, swords + "Sabre").tap("Drop")
    assert phone.values_of("do") == set(FORMS)

    phone.open(jo, "play/").button("Swim").click()
    phone.tap("Roll dice")
    expect(phone.page.locator("#rolled")).to_contain_text("Swim")
    phone.open(jo, "play/").tap("On to day 2")


@covers("campaigns:", "found settings invitation join my_name member readmit leave new_character")
@covers("campaign_character:", "bring_in take_out listing make_active")
def test_joining_and_leaving_a_campaign(phones):
    staff, bea = phones(UserFactory()), UserFactory()
    staff.open("/campaigns/new/").tap("Found", name="Dock Nine")
    campaign = Campaign.objects.get()
    staff.open(campaign, "settings/").tap("Save", description="Monthly")
    staff.open(campaign, "people/").tap("Revoke the link")
    staff.tap("Make a new link")
    campaign.refresh_from_db()

    player = phones(bea)
    player.open(f"/campaigns/join/{campaign.invite_code}/").tap("Join")
    player.open(campaign).tap("Save", known_as="Bea Berg")
    player.open(campaign, "characters/new/").tap("Start blank", name="Wen")
    guest = CharacterFactory(owner=bea)
    player.open(guest, "campaign/").tap("Join")
    player.open(guest, "campaign/").tap("Save", listing=True)
    player.open(guest, "campaign/").tap("Take it out")
    _, second = CharacterFactory.create_batch(2, owner=bea, campaign=campaign, finished=True)
    player.open(second, "campaign/").tap("Play this one")
    staff.open(campaign, "people/").fill()
    staff.tap("Set role", "li:has-text('Bea Berg') [id^=role-]:is(form)", change=1)
    MemberFactory(campaign=campaign, name="Zed")
    staff.open(campaign, "people/").tap("Remove", "li:has-text('Zed')")
    staff.tap("", "[id^=removal-]")
    player.open(campaign).tap("Leave the campaign")


@covers("campaigns:", "take_back_ending")
@covers("campaign_character:", "retire retired inherit delete")
def test_the_end_of_a_character(phones):
    campaign = CampaignFactory(house_rules={"legacy_xp_percent": 50})
    wen = CharacterFactory(campaign=campaign, xp=10)
    first, _ = CharacterFactory.create_batch(2, campaign=campaign, owner=wen.owner)
    staff, player = phones(campaign.spinner), phones(wen.owner)
    player.open(wen, "campaign/retire/").tap("End its story", epitaph="Gone fishing")
    player.open(first, "campaign/").tap("Give it to this one")
    staff.open(wen, "staff/").tap("Bring back into play")
    staff.open(wen, "campaign/retire/").tap("End its story")
    ok(Visitor(wen.owner).post(wen, "campaign/leave/"))
    staff.open(campaign, "memorial/").tap("Take it back")
    player.open(wen, "delete/").tap("Delete it for good")


@covers("campaign_character:", "pay hand_over reverse_mark decide_kit_item")
@covers("campaigns:", "pay_or_fine pause_income")
def test_money_and_items(phones):
    campaign = CampaignFactory()
    ada, bo = CharacterFactory.create_batch(2, campaign=campaign, finished=True)
    ok(Visitor(ada.owner).post(ada, "play/kit/", kind="armor", name="A vest", rating=2))
    staff, player = phones(campaign.spinner), phones(ada.owner)
    staff.open(campaign, "desk/").tap("Approve")
    player.open(ada, f"give/{bo.pk}/").tap("Hand over")
    player.open(ada, f"give/{bo.pk}/").tap("Pay", amount="5", note="Tea")
    staff.open(bo, "purse/").tap("Reverse")
    staff.open(bo, "purse/").tap("Fine", amount="5", note="Litter")
    staff.open(campaign, "money/").tap("Pause it")


@covers("campaigns:", "ready_mades issue_slips void_slip slip_player")
def test_slips(phones):
    campaign = CampaignFactory()
    npc = CharacterFactory(campaign=campaign, owner=None, finished=True)
    staff = phones(campaign.spinner)
    staff.open(npc, "staff/").tap("Give it a slip", player_name="Bea")
    staff.open(campaign, "slips/").tap("Make the slips")
    staff.open(campaign, "slips/").tap("Void it", character=1)
    staff.open(campaign, "slips/").tap("Make them")


@covers("campaigns:", "import import_take_back")
def test_moving_in(phones):
    campaign = CampaignFactory()
    staff = phones(campaign.spinner)
    cast = b"Character,Might,Agility,Smarts,Vigor,Resolve,Skills\nIvo Rook,2,3,3,2,3,Stelth 2\n"
    upload(staff.open(campaign, "import/"), "cast.csv", cast)
    staff.go_on("Read it").go_on("Go on").go_on("Preview the cast").tap("Move 1 in")
    staff.open(campaign.imports.get()).tap("Take the import back")


@covers("campaigns:", "new_rumour take_back_rumour news_read")
@covers("account_", "set_mail stop_mail")
def test_a_rumour_and_news_by_mail(phones, settings):
    settings.MAIL_ENABLED, campaign = True, CampaignFactory()
    ada = CharacterFactory(campaign=campaign, owner__email="ada@example.org")
    staff, player = phones(campaign.spinner), phones(ada.owner)
    staff.open(campaign, "rumours/new/").page.get_by_label("Everyone").check()
    staff.go_on("See who", text="A ship is overdue.").tap("Send it")
    player.open(campaign).tap("Mark as read")
    staff.open(campaign.rumours.get()).tap("Take it back")
    player.open("/accounts/email/").tap("Turn it off")
    player.tap("Turn it on")
    stranger = phones().open(f"/accounts/email/stop/{ada.owner.subscription.code}/")
    stranger.change(stranger.button("Turn it off").click, repeats_harmlessly=True)


@covers("characters:", "set_portrait remove_portrait")
def test_a_portrait(phones):
    ada = CharacterFactory()
    phone = phones(ada.owner).open(ada, "build/concept/")
    phone.change(lambda: upload(phone, "ada.png", saved(red_corner())))
    phone.open(ada, "build/concept/").tap("Remove the portrait")


@covers("campaigns:", "password_link")
@covers("account_", "password_link")
def test_a_password_link(phones):
    member = MemberFactory()
    staff = phones(member.campaign.spinner)
    staff.open(member.campaign, f"team/{member.pk}/password/").tap("Make a link")
    phone = phones().open(staff.page.locator("main input[readonly]").input_value())
    button = phone.button("", "main form", password1=PASSWORD, password2=PASSWORD)
    phone.change(button.click, repeats_harmlessly=True)


@covers("characters:", "comment mark_read")
@covers("campaign_character:", "note_notices take")
@covers(
    "campaign_character:",
    "decide_item approve_all reconsider decide set_aside add_secret settle_secret",
)
def test_the_desk(phones):
    campaign = CampaignFactory()
    wen = CharacterFactory(campaign=campaign, takes=["Amnesia", "Contacts: A clerk", "Ally: Bo"])
    staff, player = phones(campaign.spinner), phones(wen.owner)
    player.open(wen, "build/review/").tap("Send", text="Is this all right?")
    staff.open(campaign, "desk/").tap("Needs no answer")
    player.open(wen, "build/review/").tap("Hand it in")
    staff.open(campaign, "desk/").tap("Take it")
    staff.open(campaign, "desk/").tap("Let go")
    staff.open(campaign, "desk/").tap("Approve", ".item-card >> nth=0")
    staff.open(campaign, "desk/").tap("Reconsider")
    staff.open(campaign, "desk/").tap("Approve all")
    staff.open(wen, "staff/").tap("Add in secret", "#new-secret", hitch=1)
    staff.open(wen, "staff/").tap("Reveal")
    player.open(wen, "build/review/").tap("Got it")
    staff.open(campaign, "desk/").tap("Send back", text="Not yet")
    ok(Visitor(campaign.spinner).hide(wen, "Enemy: Marshal Okoro"))
    ok(Visitor(wen.owner).tap(wen, "Amnesia 0"))
    staff.open(campaign, "desk/").tap("", "[id^=notices-]")


@covers("campaigns:", "new_npc claim pay_refunds new_note edit_note delete_note")
@covers("campaign_character:", "add_note opening_pool claim_link waive end_waiver")
@covers("campaign_character:", "grant_rebuild call_off_rebuild rule_news_read take_back_claim")
def test_a_dossier(phones):
    campaign = CampaignFactory()
    staff = phones(campaign.spinner)
    staff.open(campaign, "npcs/new/").tap("Start blank", name="A veteran")
    veteran = campaign.characters.get()
    staff.open(veteran, "staff/").tap("Add the note", "#new-note", text="From paper")
    staff.open(campaign, "notes/new/").tap("Save", title="A plot")
    plot = campaign.staff_notes.get(title="A plot")
    staff.open(plot, "edit/").tap("Save", text="It thickens")
    staff.open(plot).tap("Delete")
    staff.open(veteran, "staff/").tap("Set the opening pool", "#pool", amount="12")
    staff.open(veteran, "staff/").tap("Make a claim link")
    code = Dossier.objects.get(character=veteran).claim_code
    phones(UserFactory()).open(f"/campaigns/claim/{code}/").tap("Take this character")
    staff.open(veteran, "staff/").tap("", "#take-back-claim")

    wen = CharacterFactory(campaign=campaign, takes=["Big Hero", "Voice"], xp=3)
    brew(campaign, {"boon": {"big-hero": {"levels": [{"cp": 2}]}, "voice": {"withdrawn": True}}})
    phones(wen.owner).open(wen, "rule-changes/").tap("I have read this")
    staff.open(wen, "staff/").tap("Make the exception", "#new-waiver", rule=1, reason="She sang")
    staff.open(wen, "staff/").tap("End Voice")
    staff.open(campaign, "refunds/").tap("Refund those ticked")
    staff.open(wen, "staff/").tap("Grant a rebuild", "#new-rebuild", reason="Voice is gone")
    staff.open(wen, "staff/").tap("Call it off")


@covers("campaigns:", "house_rules take_back_change homebrew_add homebrew_entry")
@covers("campaigns:", "homebrew_standing homebrew_approval rules_file")
def test_changing_the_rules(phones):
    campaign = CampaignFactory()
    staff = phones(campaign.spinner)

    def change(path, button="Preview", **fields):
        staff.open(campaign, path).go_on(button, **fields).tap("Change the rules", why="To try it")

    change("house-rules/", starting_cp="90")
    file = Visitor(campaign.spinner).get(campaign, "rules-file/download/").getvalue()
    staff.open(campaign, "rule-changes/").go_on("Take it back").tap("Take it back", why="A slip")
    change(
        "homebrew/add/skill/",
        name="Juggling",
        summary="Keeping things in the air.",
        attributes=True,
    )
    change("homebrew/boon/voice/", summary="A fine voice.")
    change("homebrew/boon/voice/", "Withdraw")
    staff.open(campaign, "homebrew/approval/").button("Untick all").click()
    staff.go_on("Preview").tap("Change the rules", why="To try it")
    upload(staff.open(campaign, "rules-file/"), "rules.json", file)
    staff.go_on("Preview").tap("Change the rules", why="To try it")


@covers("campaigns:", "new_game edit_game cancel_game game_check_in game_xp game_upload")
@covers("campaigns:", "award_xp take_back start_pack pack_again")
def test_a_game_night(phones):
    campaign = CampaignFactory()
    for name in ("Ada Quill", "Wen Tallow"):
        CharacterFactory(campaign=campaign, name=name, finished=True)
    staff = phones(campaign.spinner)
    staff.open(campaign, "games/new/").tap("Schedule it", day=str(localdate() - timedelta(days=2)))
    game = campaign.games.get()
    staff.open(game, "edit/").tap("Save", title="The heist")
    staff.open(game, "edit/").tap("Cancel this game")
    staff.open(game).tap("Put it back on")
    staff.open(game).tap("Check in Ada Quill")
    staff.open(game, "xp/").go_on("Preview").tap("Award it")
    upload(staff.open(game, "upload/"), "list.csv", b"Character\nWen Tallow\n")
    staff.go_on("Read it").go_on("Preview the award").tap("Award it")
    staff.tap("Take back", reason="The wrong list")
    staff.open(campaign, "xp/").page.get_by_label("Wen Tallow").check()
    staff.go_on("Award").tap("Award it")

    staff.open(campaign, "print/").tap("Make the game pack")
    campaign.packs.update(binding=None)
    staff.open(campaign.packs.get()).tap("Make it again")
    expect(staff.page.get_by_role("main")).to_contain_text("The game pack is ready")


@covers("campaigns:", "game_answer game_answer_for calendar_link")
def test_saying_who_comes(phones):
    campaign = CampaignFactory()
    ada = CharacterFactory(
        campaign=campaign, name="Ada Quill", owner__username="sam", finished=True
    )
    game = campaign.games.create(day=localdate() + timedelta(days=2))
    player = phones(ada.owner)
    player.open(campaign).tap("Coming as Ada Quill")
    player.open(campaign, "calendar/").tap("Subscribe")
    phones(campaign.spinner).open(game, "coming/").tap("No , sam is not coming")


@covers("campaigns:", "new_scene scenes_refresh scene_rename scene_add scene_take_out")
@covers("campaigns:", "scene_refresh scene_end")
def test_a_scene(phones):
    campaign = CampaignFactory()
    CharacterFactory.create_batch(2, campaign=campaign, takes=["Big Hero"], finished=True)
    staff = phones(campaign.spinner)
    staff.open(campaign, "scenes/").tap("Set the scene", name="A brawl", cast=True)
    scene = campaign.scenes.get()
    for refresh in ("Refresh Hero Points", "Refresh everyone's"):
        staff.open(scene).tap("Spend a Hero Point")
        staff.open(scene).tap(refresh)
    staff.open(scene).tap("Spend a Hero Point")
    staff.open(campaign, "scenes/").tap("Refresh all Hero Points")
    staff.open(scene).tap("Add to the scene", cast=True)
    staff.open(scene).tap("Save", "#scene-rename-form", name="A truce")
    staff.open(scene).tap("Take out")
    staff.open(scene).tap("End the scene")


@covers("campaigns:", "table_day table_unseen")
@covers("campaign_character:", "settle_unseen")
def test_the_percentile_table(phones):
    campaign = CampaignFactory(game="percentile")
    PercentileCharacterFactory(campaign=campaign, finished=True)
    staff = phones(campaign.spinner)
    staff.open(campaign, "table/").tap("On to day 2")
    staff.open(campaign, "table/").tap("Roll unseen")
    staff.open(campaign, "table/").tap("Reveal")


@covers("campaigns:", "open_downtime downtime_deadline release_downtime")
@covers("campaign_character:", "new_action change_action withdraw_action reply_to_result")
@covers("campaign_character:", "draft_result confirm_result roll_for_action correct_result")
def test_a_downtime(phones):
    campaign = CampaignFactory()
    ada = CharacterFactory(campaign=campaign, finished=True)
    staff, player = phones(campaign.spinner), phones(ada.owner)
    staff.open(campaign, "downtime/").tap("Open the downtime")
    downtime = campaign.downtimes.get()
    new_action = f"downtime/{downtime.pk}/?means=personal"
    player.open(ada, new_action).tap("Hand it in", text="I sleep")
    player.open(downtime).tap("Withdraw")
    player.open(ada, new_action).tap("Hand it in", text="I ask around")
    action = downtime.actions.get()
    staff.open(action, "?skill=Smarts").tap("Roll")
    result = staff.page.locator("#result-text")
    staff.change(lambda: result.fill("You hear a name"), again=result.blur)
    player.open(ada, f"downtime/actions/{action.pk}/").tap("Save the change", text="I ask loudly")
    staff.open(action).tap("The result fits")
    staff.open(downtime).tap("Close it now", "#move-deadline")
    staff.open(downtime, "release/").tap("Release 1 result")
    player.open(downtime).tap("Send", text="Which name?")
    staff.open(action).tap("Save, and tell the player", "#correct", result="You hear of Niska")
