"""The engine's answers, laid out for a script that only adds and looks up."""

from typing import Any

from characters.jidian.play import limits
from rulesapp.jidian.play import challenges, combat, money
from rulesapp.jidian.play.challenges import Outcome, Verdict


def script_tables(monthly_income: int) -> dict[str, Any]:
    margins = range(limits.MARGIN + 1)
    return {
        "faces": list(challenges.FACES),
        "winning_margin": challenges.WINNING_MARGIN,
        "criticals": {f"{a} {d}": verdict for (a, d), verdict in challenges.CRITICALS.items()},
        "verdicts": {
            verdict: {"words": verdict.replace("_", " ").capitalize(), "won": verdict.won}
            for verdict in Verdict
        },
        "hero_point_margin": challenges.JUST_ENOUGH.margin,
        "rolls": len(challenges.EVERY_ROLL),
        "lowest_net": challenges.NETS[0],
        "odds": [
            {"wins": challenges.winning_rolls(net), "chance": challenges.chance_in_words(net)}
            for net in challenges.NETS
        ],
        "damage": {
            verdict: {"from": basis, "plus": plus}
            for verdict, (basis, plus) in combat.DAMAGE.items()
        },
        # Each list is indexed by the number of successes.
        "finance": {
            verdict: [
                money.finance_result(Outcome(verdict, margin), monthly_income)
                for margin in (margins if verdict.won else [0])
            ]
            for verdict in Verdict
        },
    }
