"""Stored users, campaigns and characters, made through the same gate as real ones."""

import factory
from django.contrib.auth.models import User

from campaigns.members import membership
from campaigns.models import Campaign, Member, Role
from characters.models import Character
from characters.saving import create_character
from characters.story import Story
from rulesapp.models import Ruleset
from rulesapp.percentile.purchases import creation, experience
from rulesapp.percentile.rulebook import GAME as PERCENTILE
from rulesapp.registry import FIRST_GAME
from rulesapp.rulebooks import rulebook_for
from tests.rulesapp.jidian import characters as engine
from tests.rulesapp.percentile import characters as percentile

PASSWORD = "a long passphrase"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    password = factory.django.Password(PASSWORD)


class CampaignFactory(factory.django.DjangoModelFactory):
    """`campaign.spinner` is its founder."""

    class Meta:
        model = Campaign

    name = factory.Sequence("Campaign {}".format)
    spinner = factory.SubFactory(UserFactory)
    game = FIRST_GAME
    house_rules = factory.Dict({})

    @classmethod
    def _create(cls, model_class, *, name, spinner, game, house_rules, slug=""):
        campaign = membership.create_campaign(
            by=spinner, name=name, known_as=spinner.username, game=game, slug=slug
        )
        campaign.ruleset.house_rules = house_rules
        campaign.ruleset.save()
        campaign.spinner = spinner
        return campaign


class MemberFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Member

    class Params:
        staff = factory.Trait(role=Role.STAFF)

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.SelfAttribute("user.username")


class CharacterFactory(factory.django.DjangoModelFactory):
    """A draft with `takes`, written as in "Guns: Pistol 2".

    With `finished` or `xp` it is approved. In a `campaign` the owner becomes a member, and with
    `owner=None` the campaign keeps it.
    """

    class Meta:
        model = Character

    name = factory.Sequence("Character {}".format)
    owner = factory.SubFactory(UserFactory)

    @classmethod
    def _create(cls, model_class, *, owner, campaign=None, takes=(), finished=False, xp=0, **story):
        ruleset = campaign.ruleset if campaign else Ruleset.standard_one()
        made = engine.Character(rulebook_for(ruleset), engine.draft().build).take(*takes)
        if finished or xp:
            for entry in made.build.waiting:
                made = made.approve(entry)
            made = made.finish().award(xp) if xp else made.finish()
        return _stored(made.build, ruleset, owner, campaign, story)


class PercentileCharacterFactory(factory.django.DjangoModelFactory):
    """A draft with Joanne's attributes and `skills`, written as in a character file.

    With `finished` or bonus `xp` it is approved. A `campaign` must be of this game.
    """

    class Meta:
        model = Character

    name = factory.Sequence("Character {}".format)
    owner = factory.SubFactory(UserFactory)

    @classmethod
    def _create(
        cls, model_class, *, owner, campaign=None, skills=None, finished=False, xp=0, **story
    ):
        ruleset = campaign.ruleset if campaign else Ruleset.standard_one(PERCENTILE)
        draft = percentile.draft(skills, story.pop("scores", None))
        made = percentile.Character(rulebook_for(ruleset), draft.build)
        made = made.do(creation.finish_creation) if finished or xp else made
        made = made.do(experience.award_bonus_xp, xp) if xp else made
        return _stored(made.build, ruleset, owner, campaign, story)


def _stored(build, ruleset, owner, campaign, story):
    character = create_character(
        by=owner, owner=owner, ruleset=ruleset, story=Story(**story), build=build
    )
    if campaign and owner:
        membership.add_member(campaign, owner, known_as=owner.username)
    return character
