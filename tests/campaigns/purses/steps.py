from campaigns.purses.approval import kit_version
from characters.loading import load_as_staff
from characters.models import Character
from characters.purse.ledger import balance_of
from characters.purse.lines import ledger_lines
from tests.characters.play.helpers import playing
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok

GUN = {"kind": "weapon", "name": "Bess", "skill": "guns: Pistol", "rating": 4}
VEST = {"kind": "armor", "name": "Vest", "rating": 3, "worn": True}


def approved(campaign, name, **how):
    """`character.player` is its player, signed in."""
    character = CharacterFactory(campaign=campaign, name=name, **{"finished": True} | how)
    character.player = character.owner and Visitor(character.owner)
    return character


def loaded(character):
    return load_as_staff(Character.objects.filter(pk=character.pk), None)[0]


def balances(*characters):
    """The stored sum, the ledger's last line and the engine must all agree."""
    found = []
    for each in map(loaded, characters):
        found.append(balance_of(each))
        assert found[-1] == ledger_lines(each)[0].balance == playing(each.character).tally.purse
    return found


def ledger(character):
    return [(line.what, line.change, line.balance) for line in ledger_lines(loaded(character))]


def pay(payer, payee, amount, *, by=None, **more):
    return (by or payer.player).post(payer, f"give/{payee.pk}/money/", amount=amount, **more)


def hand_over(giver, receiver, row, *, by=None):
    return (by or giver.player).post(giver, f"give/{receiver.pk}/{row.pk}/")


def staff_pay(staff, campaign, amount, *characters, **more):
    data = {"action": "fine" if amount < 0 else "pay", "amount": abs(amount), "note": "Because"}
    data |= {"whom": "ticked", "characters": [each.pk for each in characters]}
    return staff.post(campaign, "money/pay/", **data | more)


def reverse(staff, character, mark=None, **more):
    return staff.post(character, f"purse/{(mark or character.marks.last()).pk}/reverse/", **more)


def undo(character):
    return character.player.post(character, f"play/marks/{character.marks.last().pk}/undo/")


def add(character, item, *, by=None):
    ok((by or character.player).post(character, "play/kit/", **item))
    return character.kit.last()


def decide(staff, row, verdict="approve", **more):
    data = {"verdict": verdict, "version": kit_version(row), **more}
    return staff.post(row.character, f"kit/{row.pk}/decide/", **data)
