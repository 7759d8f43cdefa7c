"""What a character has to spend between two games, in any game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rulesapp.engine.problems import Refused
from rulesapp.text.phrasing import count_in_words


@dataclass(frozen=True, slots=True)
class Means:
    """One thing to spend, such as a Contact's question or the points in a sphere."""

    # This stays the same for as long as the character has it.
    key: str
    name: str
    # Staff read the actions of one group side by side.
    group: str
    amount: int
    unit: str
    # One action may use several units of it.
    is_divisible: bool = False


@dataclass(frozen=True, slots=True)
class Balance:
    means: Means
    spent: int

    @property
    def left(self) -> int:
        return max(0, self.means.amount - self.spent)

    @property
    def left_in_words(self) -> str:
        return count_in_words(self.left, self.means.unit)


def balances(allowance: Iterable[Means], spent: Mapping[str, int]) -> dict[str, Balance]:
    """`spent` and the result both go by each means's key."""
    return {means.key: Balance(means, spent.get(means.key, 0)) for means in allowance}


def check_affordable(balance: Balance | None, wanted: int) -> Means:
    if balance is None:
        raise Refused("not-on-sheet", "The sheet does not give that to spend.")
    means = balance.means
    if not balance.left:
        message = f"{means.name} is all spent. Change or withdraw another action to free it."
        raise Refused("overspent", message)
    if wanted > balance.left:
        raise Refused("overspent", f"{means.name} has only {balance.left_in_words} left.")
    if wanted > 1 and not means.is_divisible:
        raise Refused("indivisible", f"An action uses one {means.unit}. Write another for more.")
    return means


def shortfall_in_words(name: str, balance: Balance | None) -> str:
    """Say how the sheet has since stopped paying for what was handed in, or return ""."""
    if balance is None:
        return f"The sheet no longer gives {name}."
    means = balance.means
    if balance.spent <= means.amount:
        return ""
    has = count_in_words(means.amount, means.unit)
    return f"{means.name} now gives only {has}, and {balance.spent} are spent."
