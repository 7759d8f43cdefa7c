"""The download of “Your data”: all that deleting the account would delete."""

import json
from io import BytesIO

from django.contrib.auth.models import User
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q, QuerySet

from campaigns.downtime.records import own_action_rows
from campaigns.exports.records import campaign_records, comment_rows
from campaigns.memorial.endings import ending_rows
from campaigns.models import STAFF_ROLES, Dossier, Member
from campaigns.models.slips import Slip
from campaigns.news.records import own_news_rows
from campaigns.rsvp.records import answer_rows
from campaigns.rules.homebrew import files as rules_files
from characters.models import Character, Comment
from characters.transfer import exporting
from characters.transfer.archives import RECORDS, zip_of
from hitchpost.accounts.data.deleting import characters_to_delete, preview_deletion
from rulesapp.rulebooks import rulebook_for


def characters_to_download(user: User) -> QuerySet[Character]:
    """Include those that the user claimed, although they would go back to their campaigns."""
    return (characters_to_delete(user) | user.characters.all()).order_by("created_at")


def zip_of_data(user: User) -> BytesIO:
    texts = {}
    if comments := list(comment_rows(Comment.objects.filter(character__owner=user))):
        texts[f"{RECORDS}/comments.json"] = _as_json(comments)
    if news := list(own_news_rows(user)):
        texts[f"{RECORDS}/news.json"] = _as_json(news)
    if links := list(user.password_links.used().values("used_at", by=F("author__username"))):
        texts[f"{RECORDS}/password-links.json"] = _as_json(links)
    taken = Dossier.objects.filter(taken_by__user=user).exclude(character__owner=user)
    if rows := list(taken.values("taken_until", character_name=F("character__name"))):
        texts[f"{RECORDS}/taken_at_the_desk.json"] = _as_json(rows)
    if actions := own_action_rows(user):
        texts[f"{RECORDS}/downtime.json"] = _as_json(actions)
    if endings := list(ending_rows(user.endings.all())):
        texts[f"{RECORDS}/memorial.json"] = _as_json(endings)
    slips = Slip.objects.filter(character__owner=user).exclude(player_name="")
    if names := list(slips.values("player_name", character_name=F("character__name"))):
        texts[f"{RECORDS}/slips.json"] = _as_json(names)
    if answers := list(answer_rows(Q(member__user=user) | Q(character__owner=user))):
        texts[f"{RECORDS}/coming.json"] = _as_json(answers)
    # Only a campaign that nobody else is in gives up its secrets.
    alone_in = Member.objects.filter(
        user=user, role__in=STAFF_ROLES, campaign__in=preview_deletion(user).deleted_campaigns
    )
    for member in alone_in.select_related("campaign__ruleset"):
        campaign = member.campaign
        folder, book = f"{RECORDS}/{campaign.slug}", rulebook_for(campaign.ruleset)
        texts[f"{folder}/rules.json"] = rules_files.write_rules_file(book, campaign.name)
        texts[f"{folder}/campaign.json"] = _as_json(campaign_records(member))
    return zip_of(texts, exporting.export_in_portions(characters_to_download(user), user))


def _as_json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2) + "\n"
