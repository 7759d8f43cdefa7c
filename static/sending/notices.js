// What the page says about a change. It stands in the form that was sent, and moves to the foot
// of the screen if that form is gone or out of sight.
"use strict";

const TOAST_MS = 10_000;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function alertOf(...content) {
  const alert = element("p", { className: "refusal" }, ...content);
  alert.setAttribute("role", "alert");
  return alert;
}

function statusOf(className, ...content) {
  const status = element("p", { className: `outcome ${className}` }, ...content);
  status.setAttribute("role", "status");
  return status;
}

const discardButton = (label) => element("button", { className: "button quiet discard", type: "button" }, label);

// A poll may have replaced the form since it was sent.
function formOf(change) {
  if (change.path !== location.pathname) return null;
  return [...document.forms].find((form) => formName(form) === change.formName) ?? null;
}

const notices = {
  // Each notice, with the change that it is about.
  shown: new Map(),

  show(change, notice) {
    this.removeFor(change);
    this.shown.set(notice, change);
    this.place(notice, change);
    const form = notice.closest("form");
    if (form && !change.savesItself) notice.scrollIntoView({ block: "nearest" });
    if (notice.matches(".good")) setTimeout(() => notice.closest("#toasts") && this.remove(notice), TOAST_MS);
  },

  place(notice, change) {
    const form = formOf(change);
    const isInSight = form?.getClientRects().length && !form.closest("details:not([open]), .menu");
    const home = isInSight ? form : document.getElementById("toasts");
    if (notice.parentElement !== home) home.append(notice);
    if (isInSight || notice.querySelector(".dismiss")) return;
    if (notice.matches(".refusal")) notice.prepend(element("b", {}, `${change.label}: `));
    if (!notice.matches(".waiting")) notice.append(element("button", { className: "button quiet dismiss", type: "button" }, "OK"));
  },

  placeAll() {
    for (const [notice, change] of this.shown) this.place(notice, change);
  },

  remove(notice) {
    this.shown.delete(notice);
    notice.remove();
  },

  removeFor(change) {
    const isSameText = (other) => other.savesItself && other.path === change.path && other.formName === change.formName;
    for (const [notice, other] of this.shown) if (other === change || isSameText(other)) this.remove(notice);
  },

  // Text that saves itself keeps its refusal, since that text is still unsaved.
  removeSettled(within = document) {
    for (const [notice, change] of this.shown) {
      if (within.contains(notice) && !notice.matches(".waiting") && !change.savesItself) this.remove(notice);
    }
    for (const other of within.querySelectorAll(".refusal")) if (!this.shown.has(other)) other.remove();
  },
};

document.addEventListener("htmx:afterSettle", () => notices.placeAll());

document.addEventListener("click", ({ target }) => {
  if (target.matches(".dismiss")) notices.remove(target.parentElement);
});
