// One card: its ticks and dials, the odds, the dice and what they mean.
"use strict";

const offerName = (offer) => `${offer.source}: ${offer.when}`;

const roller = {
  data: null,
  card: null,
  outcome: null,
  // Ailments that stay ticked from one card to the next.
  lasting: new Set(),

  taps: {
    "card-roll": () => roller.roll(),
    "result-then": () => goTo({ panel: place().panel, card: roller.card.then, carried: roller.outcome.successes }),
  },

  start() {
    for (const die of ["action", "difficulty"]) {
      byId(`die-${die}`).append(...this.data.tables.faces.map((value) =>
        element("label", {}, element("input", { type: "radio", name: die, value }), element("span", {}, value))));
    }
  },

  listed: (card) => (card.reads === "harm" ? "" : minus(card.total ?? "–")),

  open(card, carried) {
    Object.assign(this, { card, newest: card, ticked: new Set(this.lasting), heroic: false, marked: false });
    this.values = card.dials.map((dial, index) => (index === 0 ? carried ?? dial.value : dial.value));
    notices.removeSettled(byId("roller"));
    this.setDice([]);
    this.build();
  },

  // The same card, after the sheet or the wounds have changed. A roll already made stands until the next.
  renew(card) {
    this.newest = card;
    if (this.outcome) return show("card-hero", this.canBeHeroic());
    this.values = this.values.map((value, i) => (value === this.card.dials[i].value ? card.dials[i].value : value));
    const changed = JSON.stringify([card, this.offersOf(card)]) !== this.built;
    this.card = card;
    return changed ? this.build() : this.update();
  },

  offersOf(card) {
    return card.offers.map((number) => this.data.offers[number]);
  },

  canBeHeroic() {
    return Boolean(this.card.hero_point) && this.data.hero_points > 0 && !this.heroic && !this.marked;
  },

  build() {
    const { card } = this;
    this.offers = this.offersOf(card);
    this.built = JSON.stringify([card, this.offers]);
    say("card-name", card.name);
    say("card-hint", card.hint);
    say("card-why-not", card.why_not);
    show("card-controls", card.total !== null);
    byId("card-ticks").replaceChildren(
      ...Object.entries(card.switches ?? {}).map(([name, words]) => this.box("tick", name, "", words)),
      ...this.offers.filter((offer) => offer.source).map((offer) => this.offerBox(offer, "tick")),
    );
    const anybodys = this.offers.filter((offer) => !offer.source);
    byId("card-chips").replaceChildren(...anybodys.map((offer) => this.offerBox(offer, "chip")));
    say("card-chips-name", [...new Set(anybodys.map((offer) => offer.group || offer.when))].join(", ").replace(/^./, (c) => c.toUpperCase()));
    show("card-anybodys", anybodys.length);
    byId("card-dials").replaceChildren(...card.dials.map((dial, index) => this.dialRow(dial, index)));
    this.update();
  },

  box(className, name, group, ...content) {
    const input = element("input", { type: "checkbox", value: name, name: group, checked: this.ticked.has(name) });
    return element("label", { className }, input, ...content);
  },

  offerBox(offer, className) {
    const words = element("span", {}, offer.when, " ", element("small", { className: "muted" }, offer.source));
    return this.box(className, offerName(offer), offer.group, words, " ", element("b", {}, plusOrMinus(offer.amount)));
  },

  dialRow(dial, index) {
    const row = byId("dial-row").content.firstElementChild.cloneNode(true);
    const [label, less, field, more] = row.children;
    Object.assign(label, { textContent: dial.label, htmlFor: `dial-${index}` });
    Object.assign(field, { id: `dial-${index}`, max: dial.most, value: this.values[index] });
    less.setAttribute("aria-label", `Lower: ${dial.label}`);
    more.setAttribute("aria-label", `Raise: ${dial.label}`);
    return row;
  },

  tick(input) {
    const boxes = [...byId("roller").querySelectorAll("[type=checkbox]")];
    for (const other of boxes) if (input.name && other.name === input.name && other !== input) other.checked = false;
    this.ticked = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
    for (const name of this.offers.filter((offer) => offer.lasting).map(offerName)) {
      this.lasting[this.ticked.has(name) ? "add" : "delete"](name);
    }
  },

  dice: () => ["action", "difficulty"].map((die) => Number(byId(`die-${die}`).querySelector(":checked")?.value)),

  setDice(faces) {
    ["action", "difficulty"].forEach((die, index) => {
      for (const face of byId(`die-${die}`).elements) face.checked = Number(face.value) === faces[index];
    });
  },

  roll() {
    const { faces } = this.data.tables;
    this.setDice([...crypto.getRandomValues(new Uint32Array(2))].map((number) => faces[number % faces.length]));
    this.rolled();
  },

  rolled() {
    Object.assign(this, { heroic: false, marked: false, outcome: null });
    this.renew(this.newest);
    this.reveal();
  },

  reveal() {
    if (!this.outcome) return;
    byId("result").scrollIntoView({ block: "nearest" });
    byId("announcer").textContent = `${byId("result-verdict").textContent}. ${byId("result-means").textContent}`;
  },

  update() {
    const { card, data: { tables } } = this;
    const fields = [...byId("card-dials").querySelectorAll("input")];
    const wrong = fields.findIndex((field) => !field.validity.valid);
    fields.forEach((field, index) => {
      field.setAttribute("aria-invalid", !field.validity.valid);
      if (field.validity.valid) this.values[index] = field.valueAsNumber;
    });
    const offers = this.offers.filter((offer) => this.ticked.has(offerName(offer)));
    const switches = Object.keys(card.switches ?? {}).filter((name) => this.ticked.has(name));
    const sides = sums.sides(card, this.values, offers, switches);
    say("card-total", card.total !== null && minus(sides.total));
    say("card-reasons", this.reasons(offers, switches));
    this.showOdds(sides, card.dials[wrong]);
    show("card-hero", this.canBeHeroic());

    const [action, difficulty] = this.dice();
    if (this.heroic) this.outcome = sums.outcome(tables, card.hero_point, tables.hero_point_margin, sides.total);
    else this.outcome = action && difficulty && wrong < 0 ? sums.resolve(tables, sides, action, difficulty) : null;
    show("result", this.outcome);
    if (this.outcome) showResult(this, `${minus(action + sides.total)} against ${minus(difficulty + sides.difficulty)}`);
  },

  reasons(offers, switches) {
    const dials = this.card.dials.flatMap((dial, index) => {
      const amount = sums.dial(dial, this.values[index], switches);
      if (dial.side !== "total" || !amount) return [];
      return [[dial.tables ? "for the distance" : dial.label.toLowerCase(), amount]];
    });
    const terms = [...dials, ...offers.map((offer) => [offer.source || offer.when.toLowerCase(), offer.amount])];
    const added = terms.map(([name, amount]) => ` ${amount < 0 ? "−" : "+"} ${name} ${Math.abs(amount)}`);
    return (this.card.reasons + added.join("")).replace(/^ \+ /, "");
  },

  showOdds(sides, wrongDial) {
    const { tables } = this.data;
    const { wins, chance } = sums.odds(tables, sides);
    say("card-chance", !wrongDial && chance);
    say("card-aim", wrongDial ? `${wrongDial.label}: give a whole number from 0 to ${wrongDial.most}.` : this.card.aim);
    say("card-wins", !wrongDial && `${wins} in ${tables.rolls}`);
    show("card-chart", !wrongDial);
    drawChart(byId("card-chart"), tables, sides);
  },
};

byId("roller").addEventListener("input", ({ target }) => {
  if (target.type === "radio") return roller.rolled();
  if (target.type === "checkbox") roller.tick(target);
  return roller.update();
});

byId("roller").addEventListener("change-saved", ({ target, detail: { fields, isInherited } }) => {
  if (isInherited || !roller.card) return;
  if (target.id === "card-hero") {
    roller.heroic = true;
    roller.setDice([]);
  } else {
    roller.marked = markedWords(new Map(fields));
  }
  roller.update();
  roller.reveal();
});
