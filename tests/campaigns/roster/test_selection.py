from uuid import uuid4

from tests.factories import CharacterFactory


def address_for(spinner, campaign, character, **button):
    ids = [character.pk, *(uuid4() for _ in range(999))]
    data = {"characters": ids, **button}
    return spinner.client.post(f"{campaign.get_absolute_url()}roster/selection/", data).url


def test_a_selection_of_a_thousand_has_a_short_address(campaign, spinner):
    ada, _ = CharacterFactory.create_batch(2, campaign=campaign, finished=True)
    to_award = address_for(spinner, campaign, ada)
    assert spinner.client.get(to_award).context["ticked"] == {ada.pk}
    to_print = address_for(spinner, campaign, ada, to="print")
    assert [line.id for line in spinner.client.get(to_print).context["chosen"]] == [ada.pk]
    to_pay = address_for(spinner, campaign, ada, to="pay")
    assert [line.id for line in spinner.client.get(to_pay).context["ticked"]] == [ada.pk]
    assert max(len(to_award), len(to_print), len(to_pay)) < 200


def test_an_older_address_does_not_show_a_newer_selection(campaign, spinner):
    ada, bo = CharacterFactory.create_batch(2, campaign=campaign, finished=True)
    older = address_for(spinner, campaign, ada)
    address_for(spinner, campaign, bo)
    assert spinner.client.get(older).context["ticked"] == set()
