"""The rules of play: challenges, fights, wounds and money. Dice and times are passed in."""
