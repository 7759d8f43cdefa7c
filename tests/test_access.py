"""Every route, by GET and by POST, as everyone. A new route fails here until it is listed."""

from datetime import date
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import get_resolver, resolve, reverse

from campaigns.models import STAFF_ROLES, Award, Dossier, Member, Role, StaffAction
from campaigns.models.news import Subscription
from campaigns.models.nights import GameNight
from campaigns.models.pack import Pack
from campaigns.models.rsvp import CalendarFeed
from campaigns.models.scenes import Scene
from campaigns.team import password_links
from campaigns.team.wording import WORDINGS
from characters.jobs.long_requests import AnsweringRequest
from characters.models import Portrait
from hitchpost import urls
from rulesapp.registry import FIRST_GAME, PACKAGES
from tests.campaigns.downtime.playing import open_downtime
from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    PercentileCharacterFactory,
    UserFactory,
)
from tests.visitors import Visitor, ok

NOBODY = set()
# This is the player of the character that each route is tried on.
PLAYER = {"player"}
OWNER = {"owner"}
STAFF = OWNER | {"yarn spinner"}
DOOR = {"door"}
READERS = PLAYER | STAFF
MEMBERS = READERS | DOOR | {"other player"}
USERS = MEMBERS | {"other staff", "stranger"}
ANYONE = USERS | {"signed out"}

GROUPS = [
    (ANYONE, "", "home healthz receipt manifest service_worker"),
    (USERS, "", "account_data account_download account_delete"),
    (ANYONE, "rules:", "index section game"),
    (READERS, "characters:", "rules"),
    (ANYONE, "characters:", "schema"),
    (USERS, "characters:", "list new import confirm_import"),
    (READERS, "characters:", "sheet history comment export sheet_pdf card_pdf blank_pdf"),
    (READERS, "characters:", "play play_find play_marks play_mark play_undo"),
    (READERS, "characters:", "play_add_item play_change_item play_remove_item"),
    (PLAYER, "characters:", "builder story finish reopen copy archive bring_back mark_read"),
    (PLAYER, "characters:", "undo withdraw"),
    # It shows nothing, and only leads to a step of the builder.
    (NOBODY, "characters:", "builder_front"),
    (STAFF, "characters:", "reverse"),
    (READERS, "characters:", "kit"),
    (READERS, "campaign_character:", "purse"),
    (PLAYER, "campaign_character:", "give pay hand_over"),
    (STAFF, "campaign_character:", "reverse_mark decide_kit_item"),
    (STAFF, "campaigns:", "money pay_or_fine pause_income"),
    # In a campaign only staff give XP, and they do it from the campaign's pages.
    (NOBODY, "characters:", "record_xp"),
    (READERS | DOOR, "campaign_character:", "check_paper"),
    (READERS | DOOR, "characters:", "small_portrait"),
    (READERS, "characters:", "large_portrait"),
    (PLAYER, "characters:", "set_portrait"),
    (READERS, "characters:", "remove_portrait"),
    (PLAYER, "campaign_character:", "delete inherit"),
    (READERS, "campaign_character:", "retire"),
    (MEMBERS, "campaigns:", "memorial"),
    (MEMBERS, "campaigns:", "cast news news_read rumours"),
    (READERS, "campaigns:", "rumour"),
    (STAFF, "campaigns:", "new_rumour rumour_characters take_back_rumour"),
    (USERS, "", "account_set_mail"),
    (USERS, "jobs:", "list"),
    (PLAYER, "jobs:", "job result cancel"),
    (ANYONE, "", "account_stop_mail"),
    (STAFF, "campaigns:", "take_back_ending charts staff_log locked_out password_link"),
    (STAFF, "campaigns:", "slips issue_slips slips_pdf void_slip ready_mades slip_player"),
    (STAFF, "campaigns:", "import imported import_take_back"),
    (ANYONE, "", "account_password_link"),
    # This is for a campaign's only member of staff, on their own character.
    (NOBODY, "campaign_character:", "own_character"),
    (STAFF, "campaign_character:", "waive end_waiver grant_rebuild call_off_rebuild"),
    (STAFF, "campaign_character:", "take_back_claim note_notices take"),
    (STAFF, "campaigns:", "readmit refunds pay_refunds"),
    (PLAYER, "campaign_character:", "placement bring_in take_out listing make_active"),
    (
        STAFF,
        "campaign_character:",
        "dossier approve_all decide_item decide set_aside add_secret settle_secret",
    ),
    (
        STAFF,
        "campaign_character:",
        "reconsider add_note opening_pool claim_link retired",
    ),
    (ANYONE, "campaigns:", "join claim"),
    (USERS, "campaigns:", "list found"),
    (MEMBERS, "campaigns:", "home rules new_character my_name leave"),
    (STAFF, "campaigns:", "new_npc people invitation member desk roster use_selection"),
    (OWNER, "campaigns:", "settings"),
    (STAFF, "campaigns:", "notes new_note note edit_note delete_note note_links"),
    (MEMBERS, "campaigns:", "search"),
    (STAFF, "campaigns:", "award_xp award take_back export_roster export_xp"),
    (STAFF, "campaigns:", "house_rules take_back_change"),
    (STAFF, "campaigns:", "homebrew homebrew_add homebrew_entry homebrew_standing"),
    (STAFF, "campaigns:", "homebrew_approval rules_file rules_file_download"),
    (MEMBERS, "campaigns:", "rule_changes"),
    (READERS, "campaign_character:", "rule_news"),
    (PLAYER, "campaign_character:", "rule_news_read"),
    (STAFF | DOOR, "campaigns:", "games game game_check_in"),
    (STAFF, "campaigns:", "new_game edit_game cancel_game game_xp game_upload"),
    (STAFF, "campaigns:", "packs start_pack pack_blank pack pack_again pack_pdf pack_crib"),
    (STAFF, "campaigns:", "game_answers game_answer_for game_crib"),
    (MEMBERS, "campaigns:", "game_answer game_ics calendar calendar_link"),
    (ANYONE, "campaigns:", "calendar_feed"),
    (STAFF, "campaigns:", "scenes new_scene scenes_refresh scene scene_rename scene_add"),
    (STAFF, "campaigns:", "scene_take_out scene_refresh scene_end"),
    (MEMBERS, "campaigns:", "downtime downtimes one_downtime"),
    (STAFF, "campaigns:", "open_downtime downtime_deadline downtime_unclaimed release_downtime"),
    (STAFF, "campaigns:", "downtime_action next_downtime_action"),
    (PLAYER, "campaign_character:", "new_action change_action withdraw_action"),
    (READERS, "campaign_character:", "reply_to_result"),
    (STAFF, "campaign_character:", "draft_result confirm_result roll_for_action correct_result"),
    (READERS, "characters:", "play_check"),
    # In a campaign the GM moves the day.
    (NOBODY, "characters:", "play_day"),
    (STAFF, "campaigns:", "table table_day table_unseen"),
    (STAFF, "campaign_character:", "settle_unseen"),
]
LET_IN = {prefix + name: who for who, prefix, names in GROUPS for name in names.split()}
NAMES_FOR_THE_DOOR = {"campaigns:game", "campaign_character:check_paper"}
# Shared pages that a game has no use for.
LACKS = {"percentile": {"campaigns:homebrew_approval"}}
LACKS["percentile"] |= {"campaigns:money", "campaigns:pay_or_fine", "campaigns:pause_income"}


def routes(patterns=None, namespace="", arguments=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        names = (*arguments, *pattern.pattern.regex.groupindex)
        if not hasattr(pattern, "url_patterns"):
            if not is_allauths(pattern):
                yield f"{namespace}{pattern.name}", names
        else:
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, inner, names)


def is_allauths(pattern):
    """Those act on the visitor's own account, and tests/hitchpost covers our changes to them."""
    view = getattr(pattern.callback, "view_class", pattern.callback)
    return any(c.__module__.startswith("allauth") for c in getattr(view, "__mro__", [view])) or (
        pattern.name is None and view.__module__.startswith("hitchpost.accounts")
    )


def test_every_route_is_listed():
    assert {name for name, _ in routes()} == set(LET_IN)
    assert set(WORDINGS) <= set(LET_IN)


def game_of(url):
    """The game whose own view answers there, if any."""
    packages = resolve(url).func.__module__.split(".")
    return next((game for game, package in PACKAGES.items() if package in packages), None)


@pytest.fixture(autouse=True)
def bare_error_pages(monkeypatch):
    """Half of these requests are refused, and the pages that say so are given nothing to leak."""
    monkeypatch.setattr(urls, "handler403", answer_with(403), raising=False)
    monkeypatch.setattr(urls, "handler404", answer_with(404), raising=False)


def answer_with(status):
    return lambda request, exception: HttpResponse(status=status)


@pytest.fixture(params=PACKAGES)
def access_setup(db, cookie_sessions, request):
    campaign = CampaignFactory(game=request.param)
    if request.param == FIRST_GAME:
        character = CharacterFactory(campaign=campaign, name="Wen Tallow", takes=["Amnesia"], xp=5)
        ok(Visitor(campaign.spinner).hide(character, "Enemy: Marshal Okoro"))
        npc = CharacterFactory(campaign=campaign, owner=None)
        kind, key = "boon", "voice"
    else:
        character = PercentileCharacterFactory(campaign=campaign, name="Wen Tallow", xp=5)
        npc = PercentileCharacterFactory(campaign=campaign, owner=None)
        kind, key = "skill", "dodge"
    ok(Visitor(campaign.spinner).post(character, "staff/notes/", text="Okoro is after her"))
    Dossier.objects.create(campaign=campaign, character=npc, claim_code=campaign.invite_code)
    scene = Scene.objects.create(campaign=campaign, name="A brawl")
    scene.cast.add(character)
    Portrait.objects.create(character=character, large=b"x", small=b"x")
    day = date(2026, 3, 7)
    other = MemberFactory(campaign=campaign)
    CalendarFeed.objects.create(member=other, code=campaign.invite_code)
    users = {
        "player": character.owner,
        "other player": other.user,
        "door": MemberFactory(campaign=campaign, role=Role.DOOR).user,
        "yarn spinner": MemberFactory(campaign=campaign, role=Role.STAFF).user,
        "owner": campaign.spinner,
        "other staff": CampaignFactory().spinner,
        "stranger": UserFactory(),
    }
    arguments = {
        "pk": character.pk,
        "slug": campaign.slug,
        "code": campaign.invite_code,
        "game": "percentile",
        "section": "skills",
        "what": kind,
        "kind": kind,
        "key": key,
        "mode": "build",
        "step": "skills",
        "member_id": other.pk,
        "entry_id": character.entries.get(kind="award").pk,
        "award_id": Award.objects.create(pk=uuid4(), campaign=campaign, dated=day).pk,
        "game_id": GameNight.objects.create(campaign=campaign, day=day).pk,
        "pack_id": Pack.objects.create(
            campaign=campaign, size="letter", spares=1, binding=uuid4()
        ).pk,
        "change_id": campaign.rule_changes.create(
            number=1, differences=[], house_rules_before={}, homebrew_before={}
        ).pk,
        "scene_id": scene.pk,
        "batch": campaign.slips.create(character=npc, batch=uuid4()).batch,
        "import_id": campaign.imports.create().pk,
        "ending_id": campaign.endings.create(
            name="Old Wen", player=character.owner, fate="died", day=day, shown=True
        ).pk,
        "note_id": campaign.staff_notes.get().pk,
        "mark_id": character.marks.create(position=1, kind="pay", amount=1).pk,
        "other_id": npc.pk,
        "item_id": character.kit.create(position=1, item={"kind": "thing", "name": "A rope"}).pk,
    }

    downtime = open_downtime(campaign, weeks=1)
    choices = {"skill": "dodge", "detail": "", "regime": "alone"}
    action = downtime.actions.create(character=character, choices=choices, result="Okoro did it")
    arguments |= {"downtime_id": downtime.pk, "action_id": action.pk}

    rumour = campaign.rumours.create(text="A ship is overdue", audience="query", query="Okoro")
    campaign.news.create(rumour=rumour, character=character, topic="rumour")
    arguments["rumour_id"] = rumour.pk
    arguments["stop_code"] = Subscription.objects.create(user=character.owner).code

    kind, reply = f"{AnsweringRequest.__module__}.AnsweringRequest", {"status": 200, "headers": {}}
    job = character.owner.jobs.create(kind=kind, reply=reply | {"messages": []})
    arguments["job_id"] = job.files.create(is_result=True, content=b"").job_id

    link = password_links.make_link(other, by=campaign.members.get(user=campaign.spinner))
    arguments["signed_id"] = password_links.signed_id_of(link)
    clients = {who: Visitor(user).client for who, user in users.items()} | {"signed out": Client()}
    return clients, arguments, character


def send_and_roll_back(client, method, url):
    """Return the response, and the statements with which the request wrote."""
    statements = []

    def note(execute, sql, *arguments):
        statements.append(sql)
        return execute(sql, *arguments)

    with transaction.atomic(), connection.execute_wrapper(note):
        response = client.get(url) if method == "GET" else client.post(url)
        transaction.set_rollback(True)
    return response, [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))]


def is_shut_out(response, character):
    sent_to = response.get("Location", "")
    reads_instead = response.request["REQUEST_METHOD"] == "GET" and sent_to.startswith(
        character.get_absolute_url()
    )
    return response.status_code in (403, 404, 405) or "/login/" in sent_to or reads_instead


def visitors_to_try(name, needs, url, game):
    """Everyone tries a route in one game. The other game repeats only what could differ."""
    if game == (game_of(url) or FIRST_GAME):
        return ANYONE
    if not {"pk", "slug", "code"} & set(needs):
        return NOBODY
    # The Door stands for all who are shut out, unless any member is let in.
    return {"player", "yarn spinner", "stranger" if "other player" in LET_IN[name] else "door"}


def check_staff_log(name, needs, who, response, wrote):
    """The log finds the campaign by the address, and has words for each route that can write."""
    if not {"pk", "slug"} & set(needs):
        is_anyones = "stranger" in LET_IN[name] or name.startswith("jobs:")
        assert is_anyones, "a staff route must name its campaign or character"
        return
    assert name in WORDINGS, "give it words in campaigns/team/wording.py"
    if who in STAFF and wrote and response.status_code < 400:
        is_recorded = any(StaffAction._meta.db_table in sql for sql in wrote if "INSERT" in sql)
        assert is_recorded == (WORDINGS[name] is not None), who


def test_each_route_lets_in_exactly_those_listed(access_setup, subtests):
    clients, arguments, character = access_setup
    game = character.ruleset.game
    assert b"Okoro" in clients["yarn spinner"].get(f"{character.get_absolute_url()}staff/").content
    for name, needs in routes():
        url = reverse(name, kwargs={argument: arguments[argument] for argument in needs})
        visitors = visitors_to_try(name, needs, url, game)
        with subtests.test(name):
            let_in = set()
            for method in ("GET", "POST"):
                for who in sorted(visitors):
                    response, wrote = send_and_roll_back(clients[who], method, url)
                    shut_out = is_shut_out(response, character)
                    assert not (wrote and (shut_out or method == "GET")), who
                    if not shut_out:
                        let_in.add(who)
                    if who not in MEMBERS and who not in LET_IN[name]:
                        assert response.status_code != 403, f"tells {who} that it exists"
                    assert who in STAFF or b"Okoro" not in response.getvalue(), who
                    knows_name = READERS | (DOOR if name in NAMES_FOR_THE_DOOR else NOBODY)
                    assert who in knows_name or b"Tallow" not in response.getvalue(), who
                    if method == "POST" and not shut_out:
                        check_staff_log(name, needs, who, response, wrote)
                    if response.status_code == 405:
                        break  # The route takes this method from nobody.
            exists = game_of(url) in (None, game) and name not in LACKS.get(game, ())
            assert let_in == (LET_IN[name] & visitors if exists else NOBODY)


@pytest.mark.parametrize("is_alone", [True, False])
def test_on_their_own_character_only_lone_staff_may_decide(access_setup, is_alone):
    clients, arguments, character = access_setup
    if is_alone:
        Member.objects.filter(role__in=STAFF_ROLES).update(role=Role.DOOR)
    Member.objects.filter(user=character.owner).update(role=Role.OWNER)
    let_in = set()
    for name, needs in routes():
        if "pk" in needs and "slug" not in needs and "player" not in LET_IN[name]:
            url = reverse(name, kwargs={argument: arguments[argument] for argument in needs})
            for method in ("GET", "POST"):
                response, _ = send_and_roll_back(clients["player"], method, url)
                assert b"Okoro" not in response.getvalue(), name
                left_to_others = response.status_code == 422 and "your own" in response.text
                if not (is_shut_out(response, character) or left_to_others):
                    let_in.add(name.partition(":")[2])
    decisions = {"decide", "set_aside", "retired", "opening_pool", "reverse", "own_character"}
    decisions |= {"reverse_mark", "decide_kit_item"}
    decisions |= {"draft_result", "confirm_result", "roll_for_action", "correct_result"}
    if character.ruleset.game == FIRST_GAME:
        decisions |= {"approve_all", "decide_item", "reconsider"}
    assert let_in == (decisions if is_alone else set())
