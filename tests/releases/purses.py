"""Run as a script: upgrades an install, pays its income twice, and prints its purses and kits."""

import json

from hitchpost.hosting.install import prepare_install


def purses_and_kits():
    from campaigns.purses.income import pay_income_due
    from characters.loading import load_as_staff
    from characters.models import Character
    from characters.purse.ledger import balance_of

    def read():
        return load_as_staff(Character.objects.all(), None)

    carried = {each.character.pk: balance_of(each) for each in read()}
    pay_income_due()
    pay_income_due()
    return {
        each.character.pk.hex: {
            "balances": [carried[each.character.pk], balance_of(each)],
            "gear": each.character.gear,
            "all count": all(row.counts for row in each.character.kit_rows),
        }
        for each in read()
    }


if __name__ == "__main__":
    prepare_install()
    print(json.dumps(purses_and_kits()))
