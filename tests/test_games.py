from campaigns.games import campaign_games
from characters.games import character_games
from rulesapp.games import rules_games
from rulesapp.registry import PACKAGES


def test_every_layer_has_every_game():
    assert list(rules_games()) == list(character_games()) == list(campaign_games()) == [*PACKAGES]
    assert [game.engine.key for game in rules_games().values()] == [*PACKAGES]
