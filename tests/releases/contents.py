"""Run as a script: prints what an install holds. Keys may be added, but never changed."""

import json

from hitchpost.hosting.install import prepare_install

PASSWORD = "a sample's password"


def contents():
    from django.contrib.auth import authenticate

    from campaigns.models import Campaign
    from characters.loading import load_as_staff
    from characters.models import Character

    cast = load_as_staff(Character.objects.all(), None)
    return {
        "signs in": bool(authenticate(username="spinner", password=PASSWORD)),
        "campaigns": {each.slug: of_campaign(each) for each in Campaign.objects.all()},
        "characters": {str(each.character.pk): of_character(each) for each in cast},
    }


def of_campaign(campaign):
    return {
        "name": campaign.name,
        "invitation": campaign.invite_code,
        "members": {each.name: each.is_staff for each in campaign.members.all()},
        "games": {str(game.day): game.check_ins.count() for game in campaign.games.all()},
        "awards": campaign.awards.count(),
        "notes": sorted(note.text for note in campaign.staff_notes.all()),
        "changes of rules": [change.why for change in campaign.rule_changes.all()],
        "note links": sorted(note.links.count() for note in campaign.staff_notes.all()),
        "downtime": sorted(
            [action.character.name, action.text, action.result, bool(action.released_at)]
            for downtime in campaign.downtimes.all()
            for action in downtime.actions.all()
        ),
        "rumours": {rumour.text: rumour.news.count() for rumour in campaign.rumours.all()},
        "news": campaign.news.count(),
        "coming": {str(g.day): g.rsvps.filter(coming=True).count() for g in campaign.games.all()},
        "endings": sorted(ending.epitaph for ending in campaign.endings.all()),
    }


def of_character(loaded):
    from characters.files import read_character
    from characters.files.report import json_report
    from characters.models.portrait import Portrait
    from characters.purse.ledger import balance_of
    from characters.transfer.exporting import export_files

    character = loaded.character
    [exported] = export_files([loaded]).values()
    return {
        "owner": character.owner and character.owner.username,
        "state": character.state,
        "background": character.background,
        "history": len(loaded.build.history),
        "secrets": [[entry.key, entry.detail] for entry in loaded.hidden],
        "comments": [comment.text for comment in loaded.comments],
        "gear": character.gear,
        "marks": character.marks.count(),
        "kit": sum(not row.is_thing for row in character.kit_rows),
        "items": [[row.item["name"], row.status] for row in character.kit_rows],
        "balance": balance_of(loaded),
        "portrait": Portrait.objects.filter(character=character).exists(),
        "sheet": without_wording(json_report(read_character(exported.encode()))),
    }


def without_wording(sheet):
    codes = {key: [each["code"] for each in sheet[key]] for key in ("problems", "warnings")}
    return sheet | codes


if __name__ == "__main__":
    prepare_install()
    print(json.dumps(contents()))
