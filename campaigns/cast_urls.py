"""What a campaign adds under one character's own address."""

from django.urls import include, path

from campaigns.rules import views as rules
from campaigns.views import desk, dossier, leeway, placement
from rulesapp.registry import each_games

app_name = "cast"

urlpatterns = [
    path("campaign/", placement.placement, name="placement"),
    path("campaign/join/<slug:slug>/", placement.bring_in, name="bring_in"),
    path("campaign/leave/", placement.take_out, name="take_out"),
    path("campaign/listing/", placement.set_listing, name="listing"),
    path("campaign/play/", placement.make_active, name="make_active"),
    path("campaign/retire/", placement.retire, name="retire"),
    path("rule-changes/", rules.rule_news, name="rule_news"),
    path("rule-changes/read/", rules.rule_news_read, name="rule_news_read"),
    path("staff/", dossier.dossier, name="dossier"),
    path("staff/verdict/", desk.decide_character, name="decide"),
    path("staff/set-aside/", desk.set_aside, name="set_aside"),
    path("staff/noted/", desk.note_notices, name="note_notices"),
    path("staff/notes/", dossier.add_note, name="add_note"),
    path("staff/notes/<uuid:note_id>/delete/", dossier.delete_note, name="delete_note"),
    path("staff/opening-pool/", dossier.set_opening_pool, name="opening_pool"),
    path("staff/claim-link/", dossier.set_claim_link, name="claim_link"),
    path("staff/claim/take-back/", dossier.take_back_claim, name="take_back_claim"),
    path("staff/retired/", dossier.set_retired, name="retired"),
    path("staff/exceptions/", leeway.waive, name="waive"),
    path("staff/exceptions/<uuid:entry_id>/end/", leeway.end_waiver, name="end_waiver"),
    path("staff/rebuild/", leeway.grant_rebuild, name="grant_rebuild"),
    path("staff/rebuild/call-off/", leeway.call_off_rebuild, name="call_off_rebuild"),
    path("", include("campaigns.games.cast_urls")),
    *each_games("campaigns.{}.urls:one_character"),
]
