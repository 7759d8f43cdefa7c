from django.urls import include, path

from campaigns.views import awards, desk, home, leeway, people, roster
from rulesapp.registry import each_games

app_name = "campaigns"

one_campaign = [
    path("", home.home, name="home"),
    path("characters/new/", home.new_character, name="new_character"),
    path("npcs/new/", home.new_character, {"for_campaign": True}, name="new_npc"),
    path("settings/", home.settings, name="settings"),
    path("rules/", home.rules, name="rules"),
    path("rules/<slug:section>/", home.rules, name="rules"),
    path("people/", people.people, name="people"),
    path("people/invitation/", people.set_invitation, name="invitation"),
    path("people/readmit/", people.readmit, name="readmit"),
    path("people/<int:member_id>/", people.change_member, name="member"),
    path("my-name/", people.rename_myself, name="my_name"),
    path("leave/", people.leave, name="leave"),
    path("desk/", desk.desk, name="desk"),
    path("roster/", roster.roster, name="roster"),
    path("refunds/", leeway.refunds_owed, name="refunds"),
    path("refunds/pay/", leeway.pay_refunds, name="pay_refunds"),
    path("xp/", awards.award_xp, name="award_xp"),
    path("xp/<uuid:award_id>/", awards.award, name="award"),
    path("xp/<uuid:award_id>/reverse/", awards.take_back, name="take_back"),
    path("", include("campaigns.rules.urls")),
    path("games/", include("campaigns.games.urls")),
    path("print/", include("campaigns.pack.urls")),
    path("exports/", include("campaigns.exports.urls")),
    *each_games("campaigns.{}.urls:one_campaign"),
]

urlpatterns = [
    path("", home.my_campaigns, name="list"),
    path("new/", home.found, name="found"),
    path("join/<slug:code>/", people.join, name="join"),
    path("claim/<slug:code>/", people.claim, name="claim"),
    path("<slug:slug>/", include(one_campaign)),
]
