// Keeping a page current. Each [data-live] part is swapped only if it changed, and a swap keeps
// the focus, open sections and unsent text.
"use strict";

const POLL_MS = 2000;
const asServed = new WeakMap();
const GONE = "What you were writing about has just been decided or removed. You had written:";
let focusWas = null;
let movedAt = -Infinity;
// Whether the swaps now arriving come of someone else's doing.
let unasked = false;
// A busy server asks for no poll before this moment.
let pausedUntil = 0;

const isPoll = (event) => event.detail.requestConfig?.elt.id === "poller";

function poll() {
  const isSending = outbox.changes.some((change) => !change.isLate);
  if (document.hidden || isSending || document.querySelector(".htmx-request")) return;
  // What comes may be the result of a change from this page whose reply was lost.
  unasked = !outbox.changes.length;
  htmx.trigger(document.body, "poll");
}

function pollForOwnChange() {
  unasked = false;
  htmx.trigger(document.body, "poll");
}

// An older answer must not land on top of a newer one.
function abandonPoll() {
  const poller = document.getElementById("poller");
  unasked = false;
  if (poller) htmx.trigger(poller, "htmx:abort");
}

function showConnection(message) {
  const banner = document.getElementById("connection");
  banner.hidden = !message;
  if (banner.textContent !== message) banner.textContent = message;
}

function carryOver(old, fresh) {
  const twin = (element) => (element.id ? fresh.querySelector(`#${CSS.escape(element.id)}`) : null);
  for (const section of old.querySelectorAll("details[open]")) twin(section)?.setAttribute("open", "");
  for (const field of old.querySelectorAll("input:not([type=hidden]), textarea, select")) {
    if (!isEdited(field)) continue;
    if (twin(field)) Object.assign(twin(field), { value: field.value, checked: field.checked });
    else if (unasked && field.id && /^text/.test(field.type)) old.before(alertOf(`${GONE} “${field.value}”`));
    // Unsent text keeps the version that it began from.
    const basedOn = field.form?.elements.based_on;
    if (basedOn && twin(basedOn)) twin(basedOn).value = basedOn.value;
  }
  for (const note of old.querySelectorAll("form > :is(.refusal, .restored)")) {
    if (!notices.shown.has(note)) twin(note.parentElement)?.append(note);
  }
  for (const form of unasked ? old.querySelectorAll("form:has([name=version])") : []) {
    const now = twin(form);
    if (now && now.elements.version.value !== form.elements.version.value && !now.querySelector(".refusal")) {
      now.append(alertOf("This has changed since it was first shown. Read it again before you decide."));
    }
  }
}

// A tap that was aimed before someone else's change moved things must not land on another button.
document.addEventListener("click", (event) => {
  const form = event.target.closest("[data-decisive] button")?.form;
  if (!form || performance.now() - movedAt > LOOK_AGAIN_MS) return;
  event.preventDefault();
  form.append(alertOf("This page changed just as you tapped, so nothing was done. Look, and tap again."));
}, true);

// Unsaved text keeps the version that it started from, so that a clash is noticed on saving.
function staysAsWritten(old, fresh) {
  const [mine, theirs] = [old, fresh].map((part) => part.querySelector("[data-autosave]")?.elements);
  return mine && (isEdited(mine.text) || mine.based_on.value === theirs.based_on.value);
}

document.addEventListener("htmx:load", (event) => {
  for (const part of event.detail.elt.querySelectorAll("[data-live]")) {
    if (!asServed.has(part)) asServed.set(part, part.innerHTML);
  }
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isPoll(event)) return abandonPoll();
  const parts = [...document.querySelectorAll("[data-live]:not([data-live] *)")].map((part) => `#${part.id}`);
  return event.detail.elt.setAttribute("hx-select-oob", ["#seen", ...parts].join());
});

document.addEventListener("change-sent", abandonPoll);

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const old = event.detail.target;
  if (!old.hasAttribute("data-live")) return;
  const fresh = event.detail.fragment.firstElementChild;
  if (staysAsWritten(old, fresh) ?? asServed.get(old) === fresh.innerHTML) {
    event.detail.shouldSwap = false;
    return;
  }
  asServed.set(fresh, fresh.innerHTML);
  // The part around it is no longer as it was served.
  asServed.delete(old.parentElement.closest("[data-live]"));
  carryOver(old, fresh);
  if (unasked && old.hasAttribute("data-decisive")) movedAt = performance.now();
  if (old.contains(document.activeElement)) focusWas = fresh;
});

// Where the control that had the focus is gone, its part of the page takes it.
document.addEventListener("htmx:afterSettle", () => {
  if (focusWas && document.activeElement === document.body) {
    focusWas.tabIndex = -1;
    focusWas.focus({ preventScroll: true });
  }
  focusWas = null;
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (!isPoll(event)) return;
  const { status } = event.detail.xhr;
  pausedUntil = performance.now() + 1000 * event.detail.xhr.getResponseHeader("Poll-After");
  // The server is in reach again, so a change that is waiting need wait no longer.
  if (status && status < 500) outbox.endPause();
  if (status === 401) showConnection("You are signed out, so this page is no longer kept up to date.");
  else if (status === 403 || status === 404) showConnection("This page is no longer open to you.");
  else if (status >= 500) showConnection("The server has a fault, so this page may be out of date.");
  else if (status) showConnection("");
});

document.addEventListener("htmx:sendError", (event) => {
  if (isPoll(event)) showConnection("No connection, so this page may be out of date.");
});

setInterval(() => {
  if (performance.now() >= pausedUntil) poll();
}, document.getElementById("poller")?.dataset.everyMs || POLL_MS);
document.addEventListener("visibilitychange", poll);
