"""An explanation is read as a schoolchild would read it, and must come to its own number."""

import re
from math import prod

import pytest

from tests.crawling import ParsedPage
from tests.factories import CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor

EQUATION = re.compile(r"(−?[\d,]+)%? = (.+?)(?:\.(?: |$)|$)")
NUMBER = re.compile(r"−?\d[\d,]*")


def number(text):
    return int(text.replace("−", "-").replace(",", ""))


def value_of(term):
    numbers = [number(each) for each in NUMBER.findall(term)]
    if term.startswith("half of"):
        return (numbers[0] + ("rounded up" in term)) // 2
    if "average of" in term:
        assert abs(numbers[0] - sum(numbers[1:]) / len(numbers[1:])) <= 0.5, term
        return numbers[0]
    assert "×" in term or len(numbers) == (0 if term.startswith("nothing") else 1), term
    return prod(numbers) if numbers else 0


def sum_of(words):
    first, *rest = re.split(r" ([+−]) ", words)
    signed = zip(rest[::2], rest[1::2], strict=True)
    return value_of(first) + sum(value_of(t) * (1 if sign == "+" else -1) for sign, t in signed)


FIGHTER = ["Might 3", "Dodge 3", "Staff 4", "Brawl 2", "Toughness", "Combat Reflexes"]
SOLDIER = {"Swim": 3, "Point swords": 2, "Point swords: Epée": 2, "Combat suit": 1}


@pytest.mark.parametrize(
    ("make", "example"),
    [
        (lambda: CharacterFactory(takes=FIGHTER, xp=3), "Hits 6 = 2 × Might 3"),
        (lambda: PercentileCharacterFactory(skills=SOLDIER, xp=3), "36% = AGL 12 × level 3"),
    ],
)
def test_every_explanation_adds_up(db, make, example):
    character = make()
    pages = (Visitor(character.owner).get(character, path).text for path in ("", "play/"))
    texts = {text.strip() for page in pages for text in ParsedPage(page).texts}
    assert any(example in text for text in texts)
    for text in texts:
        for total, words in EQUATION.findall(text):
            assert number(total) == sum_of(words), text
