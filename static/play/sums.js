// All the arithmetic of the play screen. Every number in it comes from the server's tables.
"use strict";

const sums = {
  // A table's last entry stands for everything beyond it.
  lookUp: (table, index) => table[Math.max(0, Math.min(index, table.length - 1))],

  dial: (dial, value, switches) => (dial.tables ? sums.lookUp(dial.tables[switches.join(" ")], value) : value),

  // The two sides of a roll, from a card, its dials' values and what is ticked.
  sides(card, values, offers = [], switches = []) {
    const sides = { total: card.total, difficulty: 0 };
    for (const offer of offers) sides.total += offer.amount;
    card.dials.forEach((dial, index) => { sides[dial.side] += sums.dial(dial, values[index], switches); });
    return sides;
  },

  odds: (tables, { total, difficulty }) => sums.lookUp(tables.odds, total - difficulty - tables.lowest_net),

  resolve(tables, { total, difficulty }, actionDie, difficultyDie) {
    const margin = actionDie + total - (difficultyDie + difficulty);
    const plain = margin >= tables.winning_margin ? "success" : "failure";
    return sums.outcome(tables, tables.criticals[`${actionDie} ${difficultyDie}`] ?? plain, margin, total);
  },

  outcome(tables, verdict, margin, total) {
    const { won } = tables.verdicts[verdict];
    return { verdict, won, margin, total, successes: won ? Math.max(0, margin) : 0 };
  },

  damage(tables, outcome) {
    const rule = tables.damage[outcome.verdict];
    return rule ? Math.max(0, outcome[rule.from] + rule.plus) : 0;
  },

  finance: (tables, outcome) => sums.lookUp(tables.finance[outcome.verdict], outcome.successes),
};
