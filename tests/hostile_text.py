"""A campaign with awkward text in every field, each typed into the form that takes it."""

import json
from itertools import cycle

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.timezone import localdate

from campaigns.models import Campaign
from characters import limits
from characters.forms import fingerprint
from characters.jidian.builder.forms import FOR_THE_STORY
from characters.models import Character
from rulesapp.registry import FIRST_GAME
from tests.campaigns.rules import homebrew_steps
from tests.campaigns.rules.changing import confirm
from tests.characters.percentile.pages import Player
from tests.characters.transfer import files
from tests.factories import PASSWORD
from tests.rulesapp.percentile.characters import SCORES
from tests.visitors import Visitor, ok, refusal

# Each text starts with this and its field's label, then the markup: HTML, template, typst.
MARK = "Zq!"
MARKUP = """"'><zz>&lt;{{7}}#[*$\\%s"""
# A terminal's escape, and the mark that writes the rest of a line backwards.
OBEYED = "\x1b\u202e"
SHORTEST_LIMIT = 60
# In the address of each entry that was added.
HOMEBREW = "/x-zq"


class Awkward:
    def __init__(self, game):
        self.planted, self.responses, self._leads = set(), [], cycle("=+@-")
        self.staff, self.owner = self._sign_up("staff"), self._sign_up("account")
        self._found(game)
        self._start()
        if game == FIRST_GAME:
            self._play_ji_dian()
        else:
            self._play_percentile()
        self._run_the_campaign()
        self._bring_files()
        self.does(self.staff, self.character, "staff/rebuild/", reason=self.text("rebuild"))

    def text(self, label, longest=SHORTEST_LIMIT, obeyed=OBEYED):
        """It ends in as long a word as the field has room for."""
        self.planted.add(label)
        text = f"{next(self._leads)}{MARK}{label}{MARKUP};=船🐴{obeyed}\r\n"
        return text.ljust(min(longest, limits.REASON), "W")

    def prose(self, label):
        return self.text(label, limits.REASON) + "\r\n= שלום\u200f\r\n- // </textarea></script>"

    def starts(self, visitor):
        """Where to crawl from, so as to meet the character with most to show."""
        sheet = self.character.get_absolute_url()
        if visitor is self.owner:
            own = [f"{sheet}history/", "/characters/", "/accounts/data/characters.zip"]
        else:
            histories = (
                f"{each.get_absolute_url()}history/" for each in self.campaign.characters.all()
            )
            own = [f"{sheet}staff/", *histories]
        return [sheet, self.campaign.get_absolute_url(), *own]

    def _client(self):
        client = Client()
        request = client.request

        def recorded(**environ):
            self.responses.append(response := request(**environ))
            return response

        client.request = recorded
        return client

    def _sign_up(self, label):
        name = self.text(label, limits.NAME, obeyed="")
        data = {"username": name, "password1": PASSWORD, "email": f"{label}@example.org"}
        client = self._client()
        ok(client.post("/accounts/login/", {"login": name, "password": "wrong"}))
        assert client.post("/accounts/signup/", data).status_code == 302
        ok(self._client().post("/accounts/login/", {"login": name, "password": "wrong"}))
        visitor = Visitor(User.objects.latest("pk"))
        visitor.client = client
        return visitor

    def _found(self, game):
        name, known_as = self.text("campaign", limits.NAME), self.text("founder", limits.NAME)
        data = {"game": game, "name": name, "known_as": known_as}
        ok(self.staff.client.post("/campaigns/new/", data))
        self.campaign = campaign = Campaign.objects.get()
        based_on = self.staff.get(campaign, "settings/").context["form"]["based_on"].value()
        data = {"name": name, "description": self.prose("description"), "based_on": based_on}
        self.does(self.staff, campaign, "settings/", **data)
        self.invitation = f"/campaigns/join/{campaign.invite_code}/"
        ok(self.owner.client.post(self.invitation, {"known_as": self.text("member", limits.NAME)}))

    def does(self, visitor, thing, path, **data):
        """Sends a form, and reads the page that it leads to, which may have a message."""
        response = ok(visitor.post(thing, path, **data))
        if after := response.get("Location"):
            return ok(visitor.client.get(after))
        return response

    def _new(self, visitor, path, label):
        self.does(visitor, self.campaign, path, name=self.text(label, limits.NAME), start="blank")
        return Character.objects.latest("created_at")

    def _start(self):
        self.character = character = self._new(self.owner, "characters/new/", "character")
        self.npc = self._new(self.staff, "npcs/new/", "npc")
        self.does(self.staff, self.npc, "staff/claim-link/")
        self.does(self.staff, self.npc, "staff/opening-pool/", amount=5, reason=self.text("pool"))
        story = {part: self.prose(part) for part in ("background", "gear", "notes")}
        for part, text in (story | {"concept": self.text("concept", limits.CONCEPT)}).items():
            self.does(
                self.owner, character, "story/", part=part, text=text, based_on=fingerprint("")
            )
        self.does(self.owner, character, "campaign/listing/", listing="concept")

    def _brew(self, what, **fields):
        label = "".join(filter(str.isalpha, what))
        named = {"name": self.text(label), "summary": self.text("summary", 200)}
        typed = named | {"aliases": self.text(f"alias{label}")} | fields
        previewed = homebrew_steps.send(self.staff, self.campaign, f"add/{what}", typed)
        self._enact(previewed)

    def _enact(self, previewed):
        assert "preview" in previewed.context, previewed.context["form"].errors
        assert confirm(self.staff, previewed, why=self.text("why", 200)).status_code == 302
        self.campaign.ruleset.refresh_from_db()

    def _key(self, kind, label):
        return next(key for key in self.campaign.ruleset.homebrew[kind] if label in key)

    def _approve(self):
        owner, staff, character = self.owner, self.staff, self.character
        owner.hand_in(character)
        ok(staff.verdict(character, "decline", text=self.prose("sentback")))
        self.does(owner, character, "comment/", text=self.prose("comment"))
        owner.hand_in(character)
        ok(staff.get(self.campaign, "desk/"))
        for entry in staff.load(character).build.waiting:
            ok(staff.decide(character, entry, text=self.prose("verdict")))
        ok(staff.verdict(character))
        ok(staff.award(self.campaign, 3, character, reason=self.text("award", limits.REASON)))

    def _play_ji_dian(self):
        owner, staff, character, text = self.owner, self.staff, self.character, self.text
        modifier = {"type": "modifier", "when": text("when"), "amount": 1, "rolls": "any"}
        check = {"type": "check", "when": text("check"), "failure": text("failure")}
        effects = homebrew_steps.rows(
            "effects", modifier, check | {"attribute": "Resolve", "bonus": 0}
        )
        levels = homebrew_steps.rows("levels", {"cp": 1, "label": text("level")})
        self._brew("hitch", prompt=text("prompt"), choices=text("answer"), **levels, **effects)
        self._brew("boon", **homebrew_steps.rows("levels", {"cp": 1}))
        self._brew("sphere")
        self._brew("skill", attributes="Smarts")
        self._brew("talent", cp=2, skills="dodge")
        names = {"skill": "guns", "names": text("offered")}
        self._enact(homebrew_steps.send(staff, self.campaign, "add/specialty", names))
        answer = self.campaign.ruleset.homebrew["hitch"][hitch := self._key("hitch", "hitch")]
        for choice in (
            {"kind": "boon", "key": self._key("boon", "boon")},
            {"kind": "hitch", "key": "amnesia", "note": self.prose("note")},
            {
                "kind": "hitch",
                "key": hitch,
                "detail": answer["detail"]["choices"][0],
                "remedy": FOR_THE_STORY,
            },
            {"kind": "boon", "key": "contacts", "detail": text("detail", limits.DETAIL)},
            {"kind": "skill", "key": "guns", "detail": text("specialty")},
            {"kind": "skill", "key": "languages", "detail": text("language")},
        ):
            ok(owner.post(character, "build/skills/", level=1, **choice))
        self.does(staff, character, "staff/secrets/", hitch="enemy:1", detail=text("secret"))
        self._approve()
        ok(staff.tap(character, "Dodge", at="adjust/skills/", reason=text("grant")))
        choice = {"kind": "boon", "key": "contacts", "level": 1}
        ok(owner.post(character, "build/boons/", **choice, detail=text("request")))
        ok(owner.post(character, "build/boons/", **choice, detail=text("wish"), remedy="wish"))
        weapon = {"kind": "weapon", "name": text("weapon"), "skill": "brawl", "rating": 2}
        self.does(owner, character, "play/kit/", **weapon)
        self.does(owner, character, "play/kit/", kind="armor", name=text("armor"), rating=1, worn=1)
        self.does(owner, character, "play/mark/", kind="receive", amount=1, note=text("mark", 200))
        self.does(staff, self.campaign, "scenes/new/", name=text("scene", limits.NAME))
        self.does(staff, self.campaign.scenes.get(), "add/", cast=[character.pk, self.npc.pk])

    def _play_percentile(self):
        self._brew("skill", cost=2, attributes="AGL", base=10)
        self._brew("weapon-group", cost=2, attributes="AGL", suggestions=self.text("offered"))
        player = Player(self.character)
        player.client = self.owner.client
        for name, score in SCORES.items():
            ok(player.send({"do": "set-attribute", "attribute": name, "text": score}))
        tongue, sword = (
            player.form(f"{n}: x", "form", new=True) for n in ("Language", "Point swords")
        )
        ok(player.send(tongue, detail=self.text("language"), do="native"))
        ok(player.send(sword, detail=self.text("weapon")))
        self._approve()

    def _run_the_campaign(self):
        staff, character, campaign, text = self.staff, self.character, self.campaign, self.text
        self.does(staff, character, "staff/notes/", text=self.prose("staffnote"))
        rule = next(iter(staff.get(character, "staff/").context["waiver_form"].rules))
        self.does(staff, character, "staff/exceptions/", rule=rule, reason=text("exception", 200))
        ok(staff.award(campaign, 1, character, dated="2025-01-04"))
        award = campaign.awards.get(reason="A game")
        self.does(
            staff, campaign, f"xp/{award.pk}/reverse/", reason=text("reversal", limits.REASON)
        )
        about = {"title": text("title", limits.NAME), "place": text("place", limits.DETAIL)}
        self.does(staff, campaign, "games/new/", day=localdate(), notes=self.prose("game"), **about)
        self.game = campaign.games.get()
        self.does(staff, self.game, "check-in/", character=character.pk, present=True)
        everyone = [character.pk, self.npc.pk]
        self.does(staff, campaign, "print/start/", characters=everyone, size="a4", spares=0)
        while not (pack := campaign.packs.get()).finished:
            self.does(staff, pack, "step/")

    def _bring_files(self):
        """A file's own name is not kept, so it needn't be found again."""
        name = f"{MARK}file<zz>{OBEYED}.json"
        self.exported = files.exported(self.owner, self.character)
        escaped = json.dumps(OBEYED).strip('"')
        edited = self.exported.replace(b";=", f";={escaped}".encode())
        upload = {"file": SimpleUploadedFile(name, edited)}
        preview = ok(self.owner.client.post("/characters/import/", upload))
        ok(files.confirm(self.owner, files.confirmation(preview)))
        stranger = self.text("row").replace('"', '""')
        self.sign_in_list = f'Character\n"{stranger}"\n'.encode()
        upload = {"file": SimpleUploadedFile(name, self.sign_in_list)}
        self.staff.client.post(f"{self.game.get_absolute_url()}upload/", upload)
        refusal(self.staff.post(self.character, "staff/exceptions/", rule=self.text("row")))
        for thing, path in (
            (self.campaign, "roster/"),
            (self.campaign, "rules/"),
            (self.character, "build/skills/"),
        ):
            ok(
                (self.owner if thing == self.character else self.staff).get(
                    thing, path, q=self.text("search")
                )
            )
