"""Run as a script: adds a campaign to the install, and prints who is in it."""

import json

from hitchpost.hosting.install import prepare_install


def seed():
    from django.conf import settings

    from tests.factories import CampaignFactory, CharacterFactory
    from tests.visitors import Visitor

    def session(user):
        return Visitor(user).client.cookies[settings.SESSION_COOKIE_NAME].value

    campaign = CampaignFactory(spinner__username="spinner", house_rules={"xp_cap": 1000})
    cast = [
        CharacterFactory(campaign=campaign, xp=300, owner__password=None, owner__username=f"p{n}")
        for n in range(6)
    ]
    return {
        "campaign": campaign.get_absolute_url(),
        "spinner": session(campaign.spinner),
        "spinners_own": str(CharacterFactory(owner=campaign.spinner).pk),
        "players": {str(character.pk): session(character.owner) for character in cast},
    }


if __name__ == "__main__":
    prepare_install()
    print(json.dumps(seed()))
