// The play screen: which panel or card is open, and finding a skill. Each game brings a `roller`.
"use strict";

const MOST_FOUND = 40;
let cards = new Map();
let readFrom = null;
let listingAll = false;
let openedBy = null;

const place = () => ({ panel: "roll", ...history.state });
const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").split(/[^\p{L}\p{N}]+/u).filter(Boolean);

function readData() {
  const source = byId("play-data").firstElementChild;
  if (source === readFrom) return;
  readFrom = source;
  roller.data = JSON.parse(source.textContent);
  cards = new Map(roller.data.cards.map((card) => [card.id, card]));
  find();
  if (roller.card && cards.has(roller.card.id)) roller.renew(cards.get(roller.card.id));
  else if (roller.card) arrive();
}

function matching(typed) {
  const has = (text, test) => typed.every((part) => folded(text).some((word) => word[test](part)));
  const rank = (card) => (has(card.name, "startsWith") ? 0 : 4) + (card.trained ? 0 : 2) + (folded(card.name)[0]?.startsWith(typed[0]) ? 0 : 1);
  const found = [...cards.values()].filter((card) => card.words && has(card.words, "includes"));
  return typed.length ? found.sort((a, b) => rank(a) - rank(b) || (b.total ?? -Infinity) - (a.total ?? -Infinity)) : found.filter((card) => card.id.startsWith("skill:"));
}

function find() {
  const typed = folded(byId("find").value);
  const searching = listingAll || byId("find").value.trim() !== "";
  show("found", searching);
  show("usual", !searching);
  if (!searching) return;
  const found = matching(typed);
  const shown = typed.length ? found.slice(0, MOST_FOUND) : found;
  const [list, remark] = byId("found").children;
  list.replaceChildren(...shown.map((card) => {
    const name = element("span", {}, card.name, " ", element("small", { className: "muted" }, card.aside ?? ""));
    const total = element("b", {}, roller.listed(card));
    const button = element("button", { className: "why" }, name, " ", total);
    button.dataset.card = card.id;
    return element("li", {}, button);
  }));
  if (!found.length) remark.textContent = `Nothing by that name. ${remark.dataset.advice}`;
  else remark.textContent = shown.length < found.length ? `${shown.length} of ${found.length}. Type more to narrow it.` : "";
}

function arrive() {
  const { panel, card: id, carried } = place();
  const card = cards.get(id);
  byId("play").dataset.at = panel;
  for (const tab of document.querySelectorAll(".switcher button")) tab.setAttribute("aria-current", tab.dataset.panel === panel);
  show("roller", card);
  show("no-card", !card);
  if (card) roller.open(card, carried);
  else roller.card = null;
}

// Each step is in the history, so that Back and reload do the obvious thing.
function goTo(next) {
  const replaces = !next.card && !place().card;
  history[replaces ? "replaceState" : "pushState"](next, "");
  arrive();
  const top = byId("character-nav").getBoundingClientRect().bottom + scrollY;
  if (scrollY > top || (next.card && !byId("panel-roll").parentElement.offsetParent)) scrollTo(0, top);
  if (next.card) byId("card-name").focus({ preventScroll: true });
}

function openPanel({ panel, opens }) {
  listingAll = false;
  byId("find").value = "";
  find();
  goTo({ panel });
  if (opens) Object.assign(byId(opens), { open: true }).scrollIntoView();
}

const TAPS = {
  "card-back": () => history.back(),
  ...roller.taps,
  "list-all": () => { listingAll = true; find(); byId("found").querySelector("button").focus(); },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("#play button");
  if (!button || event.defaultPrevented) return;
  if (button.dataset.card) {
    openedBy = button;
    goTo({ panel: place().panel, card: button.dataset.card });
  } else if (button.dataset.panel) openPanel(button.dataset);
  else TAPS[button.id]?.();
});

byId("find").addEventListener("input", () => { listingAll = false; find(); });
byId("find").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !byId("found").hidden) byId("found").querySelector("button")?.click();
});

addEventListener("popstate", () => {
  arrive();
  if (!roller.card) openedBy?.focus({ preventScroll: true });
});

document.addEventListener("htmx:afterSettle", () => {
  readData();
  show("usual", byId("found").hidden);
});

readData();
roller.start();
arrive();
