"""A campaign with hostile text in every field, each typed into the form that takes it."""

import json
from datetime import timedelta
from itertools import cycle

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.timezone import localdate

from campaigns.models import Campaign
from campaigns.search.passages import Kind
from characters import limits
from characters.forms import fingerprint
from characters.jidian.builder.forms import FOR_THE_STORY
from characters.models import Character
from rulesapp.registry import FIRST_GAME
from tests.campaigns.downtime import playing
from tests.campaigns.rules import homebrew_steps
from tests.campaigns.rules.changing import confirm
from tests.characters.percentile.pages import Player
from tests.characters.transfer import files
from tests.factories import PASSWORD, CharacterFactory, PercentileCharacterFactory
from tests.rulesapp.percentile.characters import SCORES
from tests.visitors import Visitor, ok, refusal

# Each text starts with this and its field's label, then the markup: HTML, template, typst.
TEXT_PREFIX = "Zq!"
MARKUP = """"'><zz>&lt;{{7}}#[*$\\n%s"""
# A terminal's escape, and the mark that writes the rest of a line backwards.
CONTROL_CHARACTERS = "\x1b\u202e"
SHORTEST_LIMIT = 60
# In the address of each entry that was added.
HOMEBREW_URL_PART = "/x-zq"


class HostileTextCampaign:
    def __init__(self, game):
        self.planted, self.responses, self._leads = set(), [], cycle("=+@-")
        self.staff, self.owner = self._sign_up("staff"), self._sign_up("account")
        self._found_campaign(game)
        self._create_characters()
        if game == FIRST_GAME:
            self._play_ji_dian()
        else:
            self._play_percentile()
        self._run_the_campaign()
        self._play_a_downtime()
        self._upload_files()
        self.submit(
            self.staff, self.character, "staff/rebuild/", reason=self.hostile_line("rebuild")
        )

    def hostile_line(self, label, longest=SHORTEST_LIMIT, controls=CONTROL_CHARACTERS):
        """It ends in as long a word as the field has room for."""
        self.planted.add(label)
        text = f"{next(self._leads)}{TEXT_PREFIX}{label}{MARKUP};=船🐴{controls}\r\n"
        return text.ljust(min(longest, limits.REASON), "W")

    def hostile_paragraphs(self, label):
        return (
            self.hostile_line(label, limits.REASON)
            + "\r\n= שלום\u200f\r\n- // </textarea></script>"
        )

    def crawl_start_urls(self, visitor):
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

    def _recording_client(self):
        client = Client()
        request = client.request

        def recorded(**environ):
            self.responses.append(response := request(**environ))
            return response

        client.request = recorded
        return client

    def _sign_up(self, label):
        name = self.hostile_line(label, limits.NAME, controls="")
        data = {"username": name, "password1": PASSWORD, "email": f"{label}@example.org"}
        client = self._recording_client()
        ok(client.post("/accounts/login/", {"login": name, "password": "wrong"}))
        assert client.post("/accounts/signup/", data).status_code == 302
        ok(self._recording_client().post("/accounts/login/", {"login": name, "password": "wrong"}))
        visitor = Visitor(User.objects.latest("pk"))
        visitor.client = client
        return visitor

    def _found_campaign(self, game):
        name, known_as = (
            self.hostile_line("campaign", limits.NAME),
            self.hostile_line("founder", limits.NAME),
        )
        data = {"game": game, "name": name, "known_as": known_as}
        ok(self.staff.client.post("/campaigns/new/", data))
        self.campaign = campaign = Campaign.objects.get()
        based_on = self.staff.get(campaign, "settings/").context["form"]["based_on"].value()
        data = {
            "name": name,
            "description": self.hostile_paragraphs("description"),
            "based_on": based_on,
        }
        self.submit(self.staff, campaign, "settings/", **data)
        self.invitation = f"/campaigns/join/{campaign.invite_code}/"
        ok(
            self.owner.client.post(
                self.invitation, {"known_as": self.hostile_line("member", limits.NAME)}
            )
        )

    def submit(self, visitor, thing, path, **data):
        """Sends a form, and reads the page that it leads to, which may have a message."""
        response = ok(visitor.post(thing, path, **data))
        if after := response.get("Location"):
            return ok(visitor.client.get(after))
        return response

    def _create_character(self, visitor, path, label):
        self.submit(
            visitor, self.campaign, path, name=self.hostile_line(label, limits.NAME), start="blank"
        )
        return Character.objects.latest("created_at")

    def _create_characters(self):
        self.character = character = self._create_character(
            self.owner, "characters/new/", "character"
        )
        self.npc = self._create_character(self.staff, "npcs/new/", "npc")
        self.submit(self.staff, self.npc, "staff/claim-link/")
        self.submit(
            self.staff, self.npc, "staff/opening-pool/", amount=5, reason=self.hostile_line("pool")
        )
        story = {part: self.hostile_paragraphs(part) for part in ("background", "notes")}
        gear = self.hostile_paragraphs("gear")
        self.submit(self.owner, character, "play/kit/", kind="thing", name=gear)
        for part, text in (
            story | {"concept": self.hostile_line("concept", limits.CONCEPT)}
        ).items():
            self.submit(
                self.owner, character, "story/", part=part, text=text, based_on=fingerprint("")
            )
        self.submit(self.owner, character, "campaign/listing/", listing="concept")

    def _add_homebrew(self, what, **fields):
        label = "".join(filter(str.isalpha, what))
        named = {"name": self.hostile_line(label), "summary": self.hostile_line("summary", 200)}
        typed = named | {"aliases": self.hostile_line(f"alias{label}")} | fields
        previewed = homebrew_steps.submit_homebrew_form(
            self.staff, self.campaign, f"add/{what}", typed
        )
        self._confirm_rule_change(previewed)

    def _confirm_rule_change(self, previewed):
        assert "preview" in previewed.context, previewed.context["form"].errors
        assert confirm(self.staff, previewed, why=self.hostile_line("why", 200)).status_code == 302
        self.campaign.ruleset.refresh_from_db()

    def _homebrew_key(self, kind, label):
        return next(key for key in self.campaign.ruleset.homebrew[kind] if label in key)

    def _approve(self):
        owner, staff, character = self.owner, self.staff, self.character
        owner.hand_in(character)
        ok(staff.verdict(character, "decline", text=self.hostile_paragraphs("sentback")))
        self.submit(owner, character, "comment/", text=self.hostile_paragraphs("comment"))
        owner.hand_in(character)
        ok(staff.get(self.campaign, "desk/"))
        for entry in staff.load(character).build.waiting:
            ok(staff.decide(character, entry, text=self.hostile_paragraphs("verdict")))
        ok(staff.verdict(character))
        ok(
            staff.award(
                self.campaign, 3, character, reason=self.hostile_line("award", limits.REASON)
            )
        )

    def _play_ji_dian(self):
        owner, staff, character, text = self.owner, self.staff, self.character, self.hostile_line
        modifier = {"type": "modifier", "when": text("when"), "amount": 1, "rolls": "any"}
        check = {"type": "check", "when": text("check"), "failure": text("failure")}
        effects = homebrew_steps.row_fields(
            "effects", modifier, check | {"attribute": "Resolve", "bonus": 0}
        )
        levels = homebrew_steps.row_fields("levels", {"cp": 1, "label": text("level")})
        self._add_homebrew(
            "hitch", prompt=text("prompt"), choices=text("answer"), **levels, **effects
        )
        self._add_homebrew("boon", **homebrew_steps.row_fields("levels", {"cp": 1}))
        self._add_homebrew("sphere")
        self._add_homebrew("skill", attributes="Smarts")
        self._add_homebrew("talent", cp=2, skills="dodge")
        names = {"skill": "guns", "names": text("offered")}
        self._confirm_rule_change(
            homebrew_steps.submit_homebrew_form(staff, self.campaign, "add/specialty", names)
        )
        answer = self.campaign.ruleset.homebrew["hitch"][
            hitch := self._homebrew_key("hitch", "hitch")
        ]
        for choice in (
            {"kind": "boon", "key": self._homebrew_key("boon", "boon")},
            {"kind": "hitch", "key": "amnesia", "note": self.hostile_paragraphs("note")},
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
        self.submit(staff, character, "staff/secrets/", hitch="enemy:1", detail=text("secret"))
        self._approve()
        ok(staff.tap(character, "Dodge", at="adjust/skills/", reason=text("grant")))
        choice = {"kind": "boon", "key": "contacts", "level": 1}
        ok(owner.post(character, "build/boons/", **choice, detail=text("request")))
        ok(owner.post(character, "build/boons/", **choice, detail=text("wish"), remedy="wish"))
        weapon = {"kind": "weapon", "name": text("weapon"), "skill": "brawl", "rating": 2}
        self.submit(owner, character, "play/kit/", **weapon)
        self.submit(
            owner, character, "play/kit/", kind="armor", name=text("armor"), rating=1, worn=1
        )
        self.submit(owner, character, "play/mark/", kind="pay", amount=1, note=text("mark", 200))
        fine = {"action": "fine", "amount": 1, "whom": "ticked", "characters": [character.pk]}
        self.submit(staff, self.campaign, "money/pay/", **fine, note=text("fine", limits.REASON))
        self.submit(staff, self.campaign, "scenes/new/", name=text("scene", limits.NAME))
        self.submit(staff, self.campaign.scenes.get(), "add/", cast=[character.pk, self.npc.pk])

    def _play_percentile(self):
        self._add_homebrew("skill", cost=2, attributes="AGL", base=10)
        self._add_homebrew(
            "weapon-group", cost=2, attributes="AGL", suggestions=self.hostile_line("offered")
        )
        player = Player(self.character)
        player.client = self.owner.client
        for name, score in SCORES.items():
            ok(player.send({"do": "set-attribute", "attribute": name, "text": score}))
        tongue, sword = (
            player.form(f"{n}: x", "form", new=True) for n in ("Language", "Point swords")
        )
        ok(player.send(tongue, detail=self.hostile_line("language"), do="native"))
        ok(player.send(sword, detail=self.hostile_line("weapon")))
        self._approve()

    def _run_the_campaign(self):
        staff, character, campaign, text = (
            self.staff,
            self.character,
            self.campaign,
            self.hostile_line,
        )
        self.submit(staff, character, "staff/notes/", text=self.hostile_paragraphs("staffnote"))
        rule = next(iter(staff.get(character, "staff/").context["waiver_form"].rules))
        self.submit(staff, character, "staff/exceptions/", rule=rule, reason=text("exception", 200))
        ok(staff.award(campaign, 1, character, dated="2025-01-04"))
        award = campaign.awards.get(reason="A game")
        self.submit(
            staff, campaign, f"xp/{award.pk}/reverse/", reason=text("reversal", limits.REASON)
        )
        about = {"title": text("title", limits.NAME), "place": text("place", limits.DETAIL)}
        self.submit(
            staff,
            campaign,
            "games/new/",
            day=localdate(),
            notes=self.hostile_paragraphs("game"),
            **about,
        )
        self.game = campaign.games.get()
        self.submit(staff, self.game, "check-in/", character=character.pk, present=True)
        answer = {"day": self.game.day, "character": character.pk, "coming": True}
        self.submit(staff, self.game, "coming/answer/", **answer)
        query = f"{text('query')} or {'Might' if campaign.engine.key == FIRST_GAME else 'INT'} 1"
        typed = {"kind": "rumour", "text": self.hostile_paragraphs("rumour"), "query": query}
        # This preview is not read, since it quotes the query in the pieces that it makes of it.
        shown = Visitor(staff.user).post(campaign, "rumours/new/", audience="query", **typed)
        confirmed = shown.context["form"].confirmation
        self.submit(staff, campaign, "rumours/new/", audience="query", confirmed=confirmed, **typed)
        everyone = [character.pk, self.npc.pk]
        plot = {"title": text("plottitle", limits.NAME), "text": self.hostile_paragraphs("plot")}
        self.submit(staff, campaign, "notes/new/", characters=everyone, games=self.game.pk, **plot)
        paper = {"size": "a4", "spares": 0, "with_news": "on"}
        self.submit(staff, campaign, "print/start/", characters=everyone, **paper)
        factory = (
            CharacterFactory if campaign.engine.key == FIRST_GAME else PercentileCharacterFactory
        )
        ended = factory(campaign=campaign, owner=None, finished=True)
        epitaph = self.hostile_paragraphs("epitaph")
        self.submit(staff, ended, "campaign/retire/", epitaph=epitaph, shown="on")
        self.submit(staff, campaign, f"slips/{ended.pk}/player/", player_name=text("slip"))

    def _play_a_downtime(self):
        staff, owner, text = self.staff, self.owner, self.hostile_paragraphs
        closes_at = localdate() + timedelta(days=7)
        self.submit(staff, self.campaign, "downtime/open/", closes_at=closes_at, weeks=2)
        downtime = self.campaign.downtimes.get()
        means = owner.get(downtime).context["parts"][0].balances[-1].means.key
        course = {"skill": "point-swords", "detail": self.hostile_line("course"), "regime": "alone"}
        if self.campaign.engine.key == FIRST_GAME:
            self.planted.remove("course")
        action = playing.act(owner, self.character, downtime, means, text("action"), **course)
        ok(staff.get(self.campaign, "desk/"))
        playing.answer(staff, action, text("result"), item=self.hostile_line("gift"))
        ok(staff.get(action))
        playing.release(staff, downtime)
        ok(playing.send(owner, action, "reply/", text=text("reply")))

    def _upload_files(self):
        """A file's own name is not kept, so it needn't be found again."""
        name = f"{TEXT_PREFIX}file<zz>{CONTROL_CHARACTERS}.json"
        self.exported = files.export_file(self.owner, self.character)
        escaped = json.dumps(CONTROL_CHARACTERS).strip('"')
        edited = self.exported.replace(b";=", f";={escaped}".encode())
        upload = {"file": SimpleUploadedFile(name, edited)}
        preview = ok(self.owner.client.post("/characters/import/", upload))
        ok(files.confirm(self.owner, files.confirmation(preview)))
        stranger = self.hostile_line("row").replace('"', '""')
        self.sign_in_list = f'Character\n"{stranger}"\n'.encode()
        upload = {"file": SimpleUploadedFile(name, self.sign_in_list)}
        self.staff.client.post(f"{self.game.get_absolute_url()}upload/", upload)
        refusal(self.staff.post(self.character, "staff/exceptions/", rule=self.hostile_line("row")))
        for kind in Kind:
            ok(self.staff.get(self.campaign, "search/", q="船", kind=kind.value))
        for thing, path in (
            (self.campaign, "roster/"),
            (self.campaign, "rules/"),
            (self.campaign, "search/"),
            (self.character, "build/skills/"),
        ):
            ok(
                (self.owner if thing == self.character else self.staff).get(
                    thing, path, q=self.hostile_line("search")
                )
            )
