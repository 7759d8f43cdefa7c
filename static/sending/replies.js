// Showing the outcome of a change: saved, refused or failed.
"use strict";

const SIGN_IN_URL = document.currentScript.dataset.signInUrl;
const FAILURES = {
  400: "The server could not read this, so it was not saved. It may be too large.",
  401: "You are signed out, so this was not saved. Sign in, come back and try again.",
  403: "This was not saved: your sign-in has changed, or you may no longer do this.",
  404: "This was not saved: it is no longer there, or no longer yours to change.",
  [outbox.FILE_CHANGED]: "That file has changed or moved since you chose it. Choose it again.",
  429: "This was not saved: there have been too many tries. Wait a few minutes.",
  507: "The server's disk is full, so this was not saved. Tell whoever hosts this site.",
};

// The pages that replies have replaced, and which of them is showing.
const steps = [];
let step = 0;
let isLeavingForAReply = false;
// The form whose late answer has just come, and when.
let lateAnswer = { at: -Infinity };

function showReply(change, reply) {
  const form = formOf(change);
  const nextPage = reply.headers.get("HX-Redirect");
  notices.removeFor(change);
  if (change.isLate) lateAnswer = { guard: change.guard, at: performance.now() };
  if (reply.status >= 300) showFailure(change, reply, form);
  // The server has made a job of it. That header names the script that waits for the real reply.
  else if (form && reply.headers.has("HX-Job")) import(reply.headers.get("HX-Job")).then((jobs) => jobs.waitFor(change, nextPage), () => goOn(change, nextPage));
  else if (nextPage) goOn(change, nextPage);
  else if (change.isWholePage) showPage(change, reply);
  else showSaved(change, reply, form);
}

function showFailure(change, { status, html, headers }, form) {
  form?.querySelector(".saved")?.replaceChildren("Not saved");
  const needed = headers.get("HX-Trigger");
  // Some refusals only ask for more, as when a check needs another die.
  if (needed && form) return Object.entries(JSON.parse(needed)).forEach(([name, value]) => htmx.trigger(form, name, { value }));
  const refusal = status === 422 && parsed(html).querySelector(".refusal");
  const notice = refusal || alertOf(FAILURES[status] ?? "The server had a fault, so this was not saved. Try again.");
  if (status === 401) notice.append(" ", element("a", { href: SIGN_IN_URL, target: "_blank" }, "Sign in, in a new tab"));
  // Text that saves itself has no button of its own.
  if (!refusal && change.savesItself) notice.appendChild(element("button", { className: "button" }, "Try again")).dataset.remedy = "{}";
  if (refusal && change.savesItself) notice.append(discardButton("Discard mine"));
  if (change.path !== location.pathname) notice.append(" ", element("a", { href: change.path }, "Go back to it"));
  return notices.show(change, notice);
}

function showSaved(change, { html, headers }, form) {
  const page = parsed(html);
  const basedOn = page.querySelector("[name=based_on][hx-swap-oob]")?.value;
  const seen = page.getElementById("seen")?.value;
  if (basedOn) updateLaterChanges("based_on", basedOn, (later) => later.formName === change.formName, change);
  if (seen) updateLaterChanges("seen", seen, () => true, change);
  typedText.forgetSent(change, basedOn);
  for (const [name, values] of change.typed) markAsSent(formOf({ path: change.path, formName: name }), values, change);
  form?.dispatchEvent(new CustomEvent("change-saved", { bubbles: true, detail: change }));
  const isHere = change.path === location.pathname;
  const target = isHere && change.target && document.querySelector(change.target);
  if (isHere) htmx.swap(target || document.body, html, { swapStyle: target ? "innerHTML" : "none", swapDelay: 0, settleDelay: 0 });
  const outcome = page.querySelector("[data-outcome]")?.textContent;
  const isNews = change.isLate && !(change.savesItself && form);
  if (outcome || isNews) notices.show(change, statusOf("good", (outcome ?? `“${change.label}” is saved.`) + laterTapsOn(change)));
  // A reply that was held up may be older than what a poll has shown meanwhile.
  if (change.isLate || !isHere) document.getElementById("seen")?.setAttribute("value", "");
  if (change.isLate || !isHere || headers.get("HX-Trigger") === "poll") pollForOwnChange();
}

// What was typed or tapped while this was on its way follows on from it, and is no clash.
function updateLaterChanges(field, newValue, isAffected, change) {
  for (const later of outbox.changes.filter((each) => each.path === change.path && isAffected(each))) {
    later.fields = later.fields?.map(([name, value]) => [name, name === field ? newValue : value]);
    outbox.keep(later);
  }
}

function markAsSent(form, values, change) {
  if (!form) return;
  form.querySelector(".restored")?.remove();
  if (change.savesItself) {
    const [[field], [[, text]]] = [fieldsOf(form), values];
    if (field.options) for (const option of field.options) option.toggleAttribute("selected", option.value === text);
    else field.defaultValue = text;
    if (!unsettledIn(form).length) form.querySelector(".saved")?.replaceChildren(isEdited(field) ? "Not saved yet" : "Saved");
  } else if (!typedText.of(form) && !(typedText.lastInputAt.get(formName(form)) > change.madeAt)) {
    // A form that is already being filled in again is left as it is.
    form.reset();
    form.closest("details[data-closes]")?.removeAttribute("open");
  }
}

function goOn(change, url) {
  typedText.forgetSent(change);
  if (change.signsOut) device.removeEverything();
  if (change.path !== location.pathname) {
    notices.show(change, statusOf("good", `“${change.label}” went through. `, element("a", { href: url }, "See the result")));
    return pollForOwnChange();
  }
  isLeavingForAReply = true;
  formOf(change)?.setAttribute("inert", "");
  const next = new URL(url, change.url);
  const isThisPage = next.pathname + next.search === location.pathname + location.search;
  location.assign(next);
  // An address that differs only after its # would not be loaded.
  return isThisPage && next.hash && location.reload();
}

// A preview, or the form with its errors. The address stays, so a reload brings back the form.
function showPage(change, { html }) {
  if (change.path !== location.pathname) {
    return notices.show(change, alertOf("It is not saved yet. ", element("a", { href: change.path }, "Go back to it")));
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  const main = page.querySelector("main");
  for (const form of main.querySelectorAll("form[method=post]")) {
    form.setAttribute("action", new URL(form.getAttribute("action") ?? "", change.url));
  }
  for (const link of main.querySelectorAll("a[href]:not([href^='#'])")) link.href = new URL(link.getAttribute("href"), change.url);
  addFilesOf(page);
  if (!steps.length) history.replaceState({ step: 0 }, "");
  steps.splice(step, Infinity, { title: document.title, main: document.querySelector("main") });
  history.pushState({ step: ++step }, "");
  earlierSteps.add(change.formName);
  document.title = page.title;
  htmx.swap("main", main.outerHTML, { swapStyle: "outerHTML", swapDelay: 0, settleDelay: 0 });
  const first = ["main [aria-invalid=true]", "main :is(.errorlist, [role=alert])", "main"].map((each) => document.querySelector(each)).find(Boolean);
  scrollTo(0, 0);
  if (!first.matches("input, select, textarea")) first.tabIndex = -1;
  return first.focus({ preventScroll: first.matches("main") });
}

function addFilesOf(page) {
  const here = new Set([...document.head.children].map((each) => each.getAttribute("href") ?? each.getAttribute("src")));
  for (const sheet of page.querySelectorAll("link[rel=stylesheet]")) if (!here.has(sheet.getAttribute("href"))) document.head.append(sheet.cloneNode());
  for (const script of page.querySelectorAll("script[src]")) {
    if (!here.has(script.getAttribute("src"))) document.head.append(element("script", { src: script.getAttribute("src"), async: false }));
  }
}

const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

// Back from a preview leads to the form before it, just as it was left.
addEventListener("popstate", ({ state }) => {
  const wanted = steps[state?.step];
  if (!wanted || state.step === step) return;
  steps[step] = { title: document.title, main: document.querySelector("main") };
  steps[step].main.replaceWith(wanted.main);
  [step, document.title] = [state.step, wanted.title];
  htmx.process(wanted.main);
});

// Someone who was about to tap again must not have that tap count as a second change.
document.addEventListener("click", (event) => {
  const form = event.target.closest("button")?.form;
  const isTooSoon = performance.now() - lateAnswer.at < LOOK_AGAIN_MS;
  if (form && isTooSoon && guardOf(form) === lateAnswer.guard && form.querySelector(".outcome.good")) event.preventDefault();
}, true);

// Loading is not a change, and has no outcome to find out.
for (const type of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(type, ({ detail: { elt, requestConfig } }) => {
    if (["poller", "panel-loader"].includes(elt.id) || requestConfig.verb !== "get") return;
    const control = elt.closest("form") ?? elt.parentElement;
    control.querySelector(":scope > .refusal")?.remove();
    control.append(alertOf("That did not load. Check your signal and try again."));
  });
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => {
  if (!["poller", "panel-loader"].includes(elt.id) && requestConfig.verb === "get") notices.removeSettled();
});
