// The play screen: which panel or card is open, and finding a skill. Each game brings a `roller`.
"use strict";

const MOST_FOUND = 40;
const SEARCH_PATIENCE_MS = 3000;
let cards = new Map();
let readFrom = null;
let listingAll = false;
let openedBy = null;
// The latest query put to the server. Its `names` are null until it answers, and it may be `unheard`.
let asked = {};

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

const hasEvery = (typed, text, test = "startsWith") => typed.every((part) => folded(text).some((word) => word[test](part)));
const byTotal = (a, b) => (b.total ?? -Infinity) - (a.total ?? -Infinity);
const searchedCards = () => [...cards.values()].filter((card) => card.words);

// Plain matching needs no signal. Endings and slips are left to the server's search.
function matching(typed) {
  if (!typed.length) return searchedCards().filter((card) => card.id.startsWith("skill:"));
  const rank = (card) => (hasEvery(typed, card.name) ? 0 : 4) + (card.trained ? 0 : 2) + (folded(card.name)[0]?.startsWith(typed[0]) ? 0 : 1);
  const found = searchedCards().filter((card) => hasEvery(typed, card.words) || hasEvery(typed, card.name, "includes"));
  return found.sort((a, b) => rank(a) - rank(b) || byTotal(a, b));
}

function cardsNamed(names) {
  const named = (name) => searchedCards().filter((card) => hasEvery(folded(name), card.name)).sort(byTotal);
  return [...new Set(names.flatMap(named))];
}

async function askServer(query) {
  const question = (asked = { query, names: null });
  try {
    const url = `${byId("find").dataset.url}?${new URLSearchParams({ q: query })}`;
    const response = await fetch(url, { signal: AbortSignal.timeout(SEARCH_PATIENCE_MS) });
    question.names = (await response.json()).names;
  } catch {
    Object.assign(question, { names: [], unheard: true });
  }
  if (asked === question) find();
}

function whyNothing(advice) {
  if (!asked.names) return "Looking…";
  return `Nothing by that name. ${asked.unheard ? "Check the spelling: with no signal it has to be exact." : advice}`;
}

function find() {
  const query = byId("find").value.trim();
  const typed = folded(query);
  const searching = listingAll || query !== "";
  show("found", searching);
  show("usual", !searching);
  if (!searching) return;
  let found = matching(typed);
  if (!found.length) {
    if (asked.query !== query) askServer(query);
    found = cardsNamed(asked.names ?? []);
  }
  const shown = typed.length ? found.slice(0, MOST_FOUND) : found;
  const [list, remark] = byId("found").children;
  list.replaceChildren(...shown.map((card) => {
    const name = element("span", {}, card.name, " ", element("small", { className: "muted" }, card.aside ?? ""));
    const total = element("b", {}, roller.listed(card));
    const button = element("button", { className: "why" }, name, " ", total);
    button.dataset.card = card.id;
    return element("li", {}, button);
  }));
  if (!found.length) remark.textContent = whyNothing(remark.dataset.advice);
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

function openPanel({ panel }) {
  listingAll = false;
  byId("find").value = "";
  find();
  goTo({ panel });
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

byId("find").addEventListener("input", () => { listingAll = false; asked = {}; find(); });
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
