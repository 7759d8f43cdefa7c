"""Claims, rebuilds and questions that were stored before anything marked them."""

from importlib import import_module

from django.apps import apps
from django.db import connection

from campaigns.models import Dossier
from characters.models import Comment
from tests.campaigns.corrections.test_rebuilds import approve, grant_rebuild
from tests.campaigns.members.test_parting import claim_link, opens
from tests.factories import CharacterFactory
from tests.visitors import ok

campaigns = import_module("campaigns.migrations.0002_claims_rebuilds_and_removals")
characters = import_module("characters.migrations.0002_questions_and_staff_notices")


def test_the_migrations_mark_what_the_site_would_have(campaign, spinner, player):
    old, unclaimed = CharacterFactory.create_batch(2, campaign=campaign, owner=None, finished=True)
    claim_link(spinner, unclaimed)
    ok(opens(player, claim_link(spinner, old)))
    ok(approve(spinner, player, new := grant_rebuild(spinner, old)))
    for visitor, text in ((player, "When?"), (spinner, "Friday"), (player, "Where?")):
        ok(visitor.post(new, "comment/", text=text))
    Dossier.objects.update(claimed=False, replaced=False)
    Comment.objects.update(awaits_answer=False)

    campaigns.mark_claimed_and_replaced(apps, connection.schema_editor())
    characters.mark_questions(apps, connection.schema_editor())

    marked = {each.character: (each.claimed, each.replaced) for each in Dossier.objects.all()}
    assert marked == {old: (True, True), new: (True, False), unclaimed: (False, False)}
    assert Comment.objects.get(awaits_answer=True).text == "Where?"
