"""Players and staff act in a random order, through the views. Nothing may get lost on the way."""

from collections import Counter
from datetime import date, timedelta
from itertools import count
from random import Random

import pytest
from django.db import transaction
from django.db.models import Sum

from campaigns.members.departed import STAND_IN_NAME
from campaigns.models import Member
from campaigns.models.nights import CheckIn, GameNight
from characters.forms import fingerprint, item_version
from characters.loading import load_as_staff
from characters.models import Character, Comment, EntryRow
from characters.templatetags.confirmations import finish_confirmation
from rulesapp.registry import FIRST_GAME, PACKAGES
from tests.campaigns.members.test_parting import claim_link, delete, opens
from tests.campaigns.percentile.test_table import roll_unseen, settle
from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    PercentileCharacterFactory,
)
from tests.visitors import Visitor, ok, words

# Walks are added, up to the most, until every move has been made.
FEWEST_WALKS, MOST_WALKS, STEPS = 2, 6, 130
SKILLS = ["Dodge", "Stealth", "Knife", "Bow", "Cooking", "Acting"]
# How many of each are in the deck, which is shuffled and dealt again and again.
MOVES = {"ask": 3, "answer": 2, "note": 2, "write": 4, "hand_in": 6, "approve": 7, "send_back": 1}
MOVES |= {"award": 4, "check_in": 1, "rebuild": 4, "call_off": 1, "retire": 1, "unretire": 2}
MOVES |= {"claim": 2, "take_back": 1, "take_out": 1, "bring_in": 3, "remove": 1, "delete": 1}
JI_DIAN_MOVES = {"buy": 3, "request": 2, "approve_all": 7, "grant": 2, "hide": 3, "reveal": 2}
JI_DIAN_MOVES |= {"drop_amnesia": 1, "mark": 2, "equip": 2}
PERCENTILE_MOVES = {"roll_unseen": 3, "reveal_roll": 2}


def worked(response):
    assert response.status_code in (200, 302, 422), words(response)
    return response.status_code != 422


def written_on(character):
    rows = [
        *character.entries.values_list("detail", "note", "reason"),
        *character.comments.values_list("text"),
        *character.staff_notices.values_list("text"),
        *character.marks.values_list("note"),
        *character.kit.values_list("item"),
    ]
    return repr([character.story, rows])


class Table:
    """A campaign, and beside it an account of what should be in it."""

    def __init__(self, game, seed):
        self.random, self.numbers, self.is_ji_dian = Random(seed), count(), game == FIRST_GAME
        rules = {"xp_cap": 1000} if self.is_ji_dian else {}
        self.campaign = CampaignFactory(game=game, house_rules=rules)
        self.staff, self.players = Visitor(self.campaign.spinner), {}
        self.moves = MOVES | (JI_DIAN_MOVES if self.is_ji_dian else PERCENTILE_MOVES)
        # The sheet that each typed text is on, and those that only staff may read.
        self.typed, self.secret, self.notes = {}, set(), set()
        self.earned, self.spent, self.rolls = Counter(), Counter(), Counter()
        self.awarded = self.check_ins = 0
        self.replaced, self.deck = set(), []
        self.make(owner=None, finished=True)
        self.add_player(finished=True)
        self.add_player(finished=False)

    def make(self, **how):
        if self.is_ji_dian:
            return CharacterFactory(campaign=self.campaign, takes=["Amnesia"], **how)
        return PercentileCharacterFactory(campaign=self.campaign, **how)

    def add_player(self, **how):
        user = MemberFactory(campaign=self.campaign).user
        self.players[user.pk] = Visitor(user)
        self.make(owner=user, **how)

    def step(self):
        """The move's name, if it was made. A move gives None for a sheet that it does not suit."""
        if not self.deck:
            self.deck = list(Counter(self.moves).elements())
            self.random.shuffle(self.deck)
        name = self.deck.pop()
        sheets = list(Character.objects.filter(archived=False).order_by("created_at"))
        self.random.shuffle(sheets)
        for sheet in sheets:
            is_here = sheet.ruleset_id == self.campaign.ruleset_id
            is_current = sheet.pk not in self.replaced or name in ("unretire", "bring_in")
            if is_current and is_here != (name == "bring_in"):
                questions = self.questions_on_rebuilds()
                made = getattr(self, name)(sheet, self.players.get(sheet.owner_id, self.staff))
                self.follow(questions)
                if made is not None:
                    return name if made else None
        return None

    def questions_on_rebuilds(self):
        asked = Comment.objects.filter(awaits_answer=True, character__rebuild_of__isnull=False)
        return list(asked.values_list("text", "character", "character__rebuild_of"))

    def follow(self, questions):
        """Those on a rebuild that has been called off wait on the old sheet."""
        for text, new, old in questions:
            if not Character.objects.filter(pk=new, archived=False).exists():
                self.typed[text] = old

    def text(self):
        return f"Text{next(self.numbers)}x"

    def types(self, sheet, send, *, secret=False):
        text = self.text()
        if not worked(send(text)):
            return False
        self.typed[text] = sheet.pk
        self.secret |= {text} if secret else set()
        return True

    def posts(self, visitor, thing, path, **data):
        return worked(visitor.post(thing, path, **data))

    # What is written.

    def ask(self, sheet, keeper):
        return self.types(sheet, lambda text: keeper.post(sheet, "comment/", text=text))

    def answer(self, sheet, keeper):
        return self.types(sheet, lambda text: self.staff.verdict(sheet, "comment", text=text))

    def note(self, sheet, keeper):
        self.notes.add(text := self.text())
        return self.posts(self.staff, sheet, "staff/notes/", text=text)

    def write(self, sheet, keeper):
        part = self.random.choice(["background", "notes"])
        was = getattr(sheet, part)
        sent = {"part": part, "based_on": fingerprint(was)}
        return self.types(sheet, lambda t: keeper.post(sheet, "story/", text=f"{was} {t}", **sent))

    # Review.

    def hand_in(self, sheet, keeper):
        if sheet.state in ("draft", "sent_back"):
            return self.posts(
                keeper, sheet, "finish/", confirmed=finish_confirmation(keeper.load(sheet))
            )
        return None

    def approve(self, sheet, keeper):
        if sheet.state not in ("submitted", "applying"):
            return None
        old = sheet.rebuild_of_id
        left = self.staff.read(sheet, "staff/").partition("These stay behind")[2] if old else ""
        if not self.types(sheet, lambda text: self.staff.verdict(sheet, text=text)):
            return False
        if old:
            left = left.partition("Approve the character")[0]
            story = Character.objects.get(pk=old).story
            left += "".join(
                getattr(story, part)
                for part in ("background", "notes")
                if f"{part.title()}, which was edited on both" in left
            )
            on_old = [text for text, pk in self.typed.items() if pk == old and text not in left]
            self.typed |= dict.fromkeys(on_old, sheet.pk)
            self.earned[sheet.pk] = self.earned[old]
            self.rolls[sheet.pk] = self.rolls.pop(old, 0)
            self.replaced.add(old)
        return True

    def send_back(self, sheet, keeper):
        if sheet.state in ("submitted", "applying"):
            return self.types(sheet, lambda text: self.staff.verdict(sheet, "decline", text=text))
        return None

    # Experience.

    def award(self, sheet, keeper):
        if sheet.is_open_rebuild or sheet.state in ("retired", "applying"):
            return None
        amount = self.random.randint(1, 3)
        dated = date(2025, 1, 1) + timedelta(next(self.numbers))
        assert self.staff.award(self.campaign, amount, sheet, dated=dated).status_code == 302
        self.earned[sheet.pk] += amount
        self.awarded += amount
        return True

    def check_in(self, sheet, keeper):
        day = date(2025, 1, 1) + timedelta(next(self.numbers))
        game = GameNight.objects.create(campaign=self.campaign, day=day)
        self.staff.post(game, "check-in/", character=sheet.pk, present="true")
        self.check_ins += (came := game.check_ins.exists())
        return came

    # Rebuilds and retiring.

    def rebuild(self, sheet, keeper):
        if sheet.state == "approved" and sheet.owner_id:
            return self.posts(self.staff, sheet, "staff/rebuild/", reason="New rules")
        return None

    def call_off(self, sheet, keeper):
        if sheet.is_open_rebuild:
            return self.posts(self.staff, sheet, "staff/rebuild/call-off/")
        return None

    def retire(self, sheet, keeper):
        return self.posts(self.staff, sheet, "campaign/retire/") or None

    def unretire(self, sheet, keeper):
        if sheet.state == "retired":
            return self.posts(self.staff, sheet, "staff/retired/", **{"return": 1}) or None
        return None

    # Coming and going.

    def claim(self, sheet, keeper):
        if sheet.owner_id:
            return None
        taker = self.random.choice(list(self.players.values()))
        return ok(opens(taker, claim_link(self.staff, sheet))).status_code == 302

    def take_back(self, sheet, keeper):
        if sheet.dossiers.filter(claimed=True).exists():
            return self.posts(self.staff, sheet, "staff/claim/take-back/")
        return None

    def take_out(self, sheet, keeper):
        return self.posts(keeper, sheet, "campaign/leave/") if sheet.owner_id else None

    def bring_in(self, sheet, keeper):
        return self.posts(keeper, sheet, f"campaign/join/{self.campaign.slug}/") or None

    def remove(self, sheet, keeper):
        if not sheet.owner_id:
            return None
        member = Member.objects.get(user=sheet.owner_id)
        assert self.posts(self.staff, self.campaign, f"people/{member.pk}/", change="remove")
        removal = self.campaign.removals.get().pk
        return self.posts(self.staff, self.campaign, "people/readmit/", removal=removal)

    def delete(self, sheet, keeper):
        if not sheet.owner_id:
            return None
        goes, stays = words(keeper.client.get("/accounts/data/")).split("These stay")
        theirs = list(keeper.user.characters.all())
        ok(delete(self.players.pop(sheet.owner_id)))
        remaining = set(Character.objects.values_list("pk", flat=True))
        for each in theirs:
            assert each.name in (stays if each.pk in remaining else goes)
        self.typed = {text: pk for text, pk in self.typed.items() if pk in remaining}
        self.add_player(finished=True)
        return True

    # Ji Dian Station.

    def buy(self, sheet, keeper):
        skill = self.random.choice(SKILLS)
        if keeper.level(sheet, skill) or not (sheet.state == "approved" or sheet.is_open_rebuild):
            return None
        if keeper.tap(sheet, skill, at="spend/skills/").status_code != 200:
            return None
        self.spent[sheet.pk] += 1
        return True

    def request(self, sheet, keeper):
        if sheet.created_under is None and sheet.owner_id:
            return self.types(sheet, lambda text: keeper.tap(sheet, f"Contacts: {text}"))
        return None

    def approve_all(self, sheet, keeper):
        if not (waiting := self.staff.load(sheet).build.waiting):
            return None
        shown = [f"{entry.id}:{item_version(entry)}" for entry in waiting]
        box = f"{waiting[-1].id}-text"
        return self.types(
            sheet, lambda text: self.staff.post(sheet, "staff/items/", shown=shown, **{box: text})
        )

    def grant(self, sheet, keeper):
        if sheet.state != "approved":
            return None
        how = {"at": "adjust/boons/", "reason": "For valour"}
        return self.types(sheet, lambda text: self.staff.tap(sheet, f"Contacts: {text}", **how))

    def hide(self, sheet, keeper):
        return self.types(sheet, lambda text: self.staff.hide(sheet, f"Enemy: {text}"), secret=True)

    def reveal(self, sheet, keeper):
        for entry in self.staff.load(sheet).hidden:
            self.secret.discard(entry.detail)
            return self.posts(self.staff, sheet, f"staff/secrets/{entry.id}/", reveal=1)
        return None

    def drop_amnesia(self, sheet, keeper):
        if sheet.created_under is not None:
            return None
        if not worked(keeper.tap(sheet, "Amnesia 0", at="build/hitches/")):
            return None
        assert self.staff.load(sheet).hidden == ()
        return True

    def mark(self, sheet, keeper):
        sent = {"kind": "pay", "amount": 1}
        return self.types(sheet, lambda text: keeper.post(sheet, "play/mark/", note=text, **sent))

    def equip(self, sheet, keeper):
        sent = {"kind": "armor", "rating": 1}
        return self.types(sheet, lambda text: keeper.post(sheet, "play/kit/", name=text, **sent))

    # The percentile game.

    def roll_unseen(self, sheet, keeper):
        if sheet.state != "approved":
            return None
        ok(roll_unseen(self.staff, self.campaign, sheet))
        self.rolls[sheet.pk] += 1
        return True

    def reveal_roll(self, sheet, keeper):
        for entry in self.staff.load(sheet).hidden if sheet.state == "approved" else ():
            ok(settle(self.staff, sheet, entry))
            self.earned[sheet.pk] += self.staff.load(sheet).entry(entry.id).credit
            self.rolls[sheet.pk] -= 1
            return True
        return None

    # What must hold after every step.

    def check(self):
        for loaded in load_as_staff(Character.objects.exclude(name=STAND_IN_NAME), None):
            character, pk = loaded.character, loaded.character.pk
            written = written_on(character)
            assert [t for t, on in self.typed.items() if on == pk and t not in written] == []
            assert not any(text in repr(loaded.build) for text in self.secret)
            if character.ruleset_id == self.campaign.ruleset_id:
                asked = character.comments.filter(awaits_answer=True).exists()
                assert character.has_question == asked
                assert pk not in self.replaced or character.state == "retired"
                assert self.is_ji_dian or len(loaded.hidden) == self.rolls[pk]
            if loaded.build.finished:
                assert loaded.engine.awards.xp_earned(loaded.sheet) == self.earned[pk]
                if self.is_ji_dian:
                    assert loaded.sheet.xp.unspent == self.earned[pk] - self.spent[pk]
        assert set(self.campaign.staff_notes.values_list("text", flat=True)) == self.notes
        awards = EntryRow.objects.filter(one_time_key__in=self.campaign.awards.values("pk"))
        assert -awards.aggregate(paid=Sum("paid", default=0))["paid"] == self.awarded
        assert CheckIn.objects.count() == self.check_ins

    def open_every_page(self):
        for path in ("", "desk/", "roster/", "xp/", "people/"):
            ok(self.staff.get(self.campaign, path))
        for sheet in self.campaign.characters:
            for path in ("", "staff/", "history/", "export/"):
                ok(self.staff.get(sheet, path))


@pytest.mark.parametrize("game", PACKAGES)
def test_every_text_is_kept_and_every_ledger_adds_up(db, game, monkeypatch):
    made, rebuilds = set(), 0
    for seed in range(MOST_WALKS):
        monkeypatch.setattr("characters.percentile.rolling.randbelow", Random(seed).randrange)
        with transaction.atomic():
            table = Table(game, seed)
            for _ in range(STEPS):
                if move := table.step():
                    print(seed, move)
                    made.add(move)
                table.check()
            table.open_every_page()
            rebuilds += len(table.replaced)
            transaction.set_rollback(True)
        if seed + 1 >= FEWEST_WALKS and rebuilds and made == set(table.moves):
            break
    assert made == set(table.moves)
    assert rebuilds, "No rebuild was approved, so the walk proves too little."
