// One card of the percentile game. Every chance comes from the server's tables, and so do the dice.
"use strict";

const picked = (id) => byId(id).querySelector(":checked");

function offerChips(id, name, choices) {
  const was = picked(id)?.value;
  byId(id).replaceChildren(...choices.map(([value, words], index) =>
    element("label", { className: "chip" }, element("input", { type: "radio", name, value, checked: !index || value === was }), words)));
  show(id, choices.length > 1);
}

// Later dice are asked for because of the earlier ones, so they go when one of those changes.
function dropDiceAfter(field) {
  const fields = [...document.querySelectorAll("#typed input")];
  for (const later of fields.slice(fields.indexOf(field) + 1)) {
    later.value = "";
    later.parentElement.hidden = later !== fields[0];
  }
  nameTheRoll();
}

function nameTheRoll() {
  if (byId("card-roll")) say("card-roll", byId("second").parentElement.hidden ? "Roll dice" : "Roll the rest here");
}

const roller = {
  data: null,
  card: null,
  taps: {},

  start() {
    byId("roller").addEventListener("input", ({ target }) => (target.form ? dropDiceAfter(target) : this.update()));
    byId("roller").addEventListener("reset", () => dropDiceAfter(null));
    // An earlier result must not pass for that of a check which then fails to arrive.
    byId("roller").addEventListener("change-sent", () => byId("rolled").replaceChildren());
    byId("roller").addEventListener("change-saved", ({ detail: { fields } }) => setTimeout(() => {
      const sent = new Map(fields);
      const isThisCards = sent.get("skill") === byId("skill").value && sent.get("weapon") === byId("weapon").value;
      if (!isThisCards) byId("rolled").prepend(element("b", {}, "Your earlier check, of another skill:"));
      byId("rolled").scrollIntoView({ block: "nearest" });
    }));
    byId("roller").addEventListener("another-die", ({ detail }) => {
      byId(detail.value).parentElement.hidden = false;
      byId(detail.value).focus();
      nameTheRoll();
    });
  },

  listed: (card) => `${card.total}%`,

  open(card) {
    for (const id of ["ways", "eases", "rolled"]) byId(id).replaceChildren();
    notices.removeSettled(byId("roller"));
    for (const each of byId("difficulties").querySelectorAll("input")) each.checked = each.defaultChecked;
    dropDiceAfter(null);
    byId("weapon").value = card.weapon;
    this.renew(card);
  },

  renew(card) {
    this.card = card;
    say("card-name", card.name);
    say("card-hint", card.hint);
    byId("skill").value = card.skill;
    byId("is-other-weapon").value = card.is_other_weapon ?? false;
    show("which-weapon", card.is_other_weapon);
    if (byId("ways").children.length !== card.ways.length) offerChips("ways", "way", card.ways.map(({ way, label }) => [way, label]));
    this.update();
  },

  update() {
    const way = this.card.ways.find((each) => each.way === picked("ways").value);
    if (byId("eases").children.length !== way.eases.length) {
      offerChips("eases", "ease", way.eases.map((_, levels) => [String(levels), levels ? `+${levels}` : "not an easy task"]));
    }
    const eased = way.eases[picked("eases").value];
    const { table, why_not: whyNot } = (byId("zero-g").checked && eased.zero_g) || eased;
    say("card-total", `${eased.total}%`);
    say("card-reasons", eased.reasons);
    say("card-why-not", whyNot);
    say("zero-g-means", eased.zero_g?.label);
    show("adrift", eased.zero_g);
    for (const id of ["difficulties", "card-controls"]) show(id, !whyNot);
    if (!whyNot) this.showChances(this.data.tables[table], way);
  },

  showChances(table, way) {
    for (const each of byId("difficulties").querySelectorAll("input")) each.parentElement.lastElementChild.textContent = `${table[each.value].chance}%`;
    const { chance, succeeds, rare } = table[picked("difficulties").value];
    byId("chance").value = chance;
    say("card-aim", `Succeeds on ${String(succeeds).padStart(2, "0")} or under`);
    say("card-rare", rare);
    say("card-xp", way.xp);
  },
};
