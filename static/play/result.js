// A roll's result in words, with what can be done next.
"use strict";

function showResult({ card, outcome, heroic, marked, data: { tables } }, sum) {
  const { words } = tables.verdicts[outcome.verdict];
  const by = outcome.won ? outcome.successes : Math.max(0, -outcome.margin);
  const verdict = by ? `${words} by ${by}` : outcome.verdict === "success" ? `${words}, just` : words;
  const damage = sums.damage(tables, outcome);
  const money = sums.finance(tables, outcome);
  const isDamage = card.reads === "damage" || card.reads === "harm";
  const means = {
    plain: outcome.won ? card.if_won : card.if_lost,
    attack: outcome.won ? "" : "A miss.",
    healing: outcome.successes ? `Restores ${outcome.successes} of their Hits. The patient or a Yarn Spinner marks it.` : "No Hits are restored.",
    finance: money ? `You ${money > 0 ? "make" : "lose"} $${Math.abs(money).toLocaleString("en")}.` : "You make nothing.",
  };
  say("result-verdict", isDamage ? `${damage || "No"} damage` : verdict);
  say("result-sum", heroic ? "for a Hero Point" : isDamage ? `${sum}: ${verdict.toLowerCase()}` : sum);
  say("result-means", means[card.reads]);
  byId("result").className = `notice result ${outcome.won === (card.reads === "harm") ? "bad" : "good"}`;
  show("result-then", card.then && outcome.won);
  say("result-marked", marked || "");
  offerMark("result-harm", card.reads === "harm" && damage && !marked, { amount: damage });
  offerMark("result-finance", card.reads === "finance" && money && !marked, { verdict: outcome.verdict, margin: outcome.margin, amount: money });
}

// The dials can be turned after marking, so this names what was sent and not what now shows.
function markedWords(sent) {
  const amount = Number(sent.get("amount"));
  if (sent.get("kind") === "finance") return `Marked: $${Math.abs(amount).toLocaleString("en")} ${amount > 0 ? "made" : "lost"}.`;
  return `Marked: ${amount} ${sent.get("kind") === "subdual" ? "Subdual" : amount === 1 ? "Hit" : "Hits"} lost.`;
}

// The form is missing for a character that can't be marked.
function offerMark(id, wanted, values) {
  show(id, wanted);
  for (const [name, value] of Object.entries(values)) byId(id)?.elements[name].setAttribute("value", value);
}
