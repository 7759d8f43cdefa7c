// Sending changes: a refusal or a failure shows beside its control, and what was typed stays.
"use strict";

const FAILURES = {
  0: "No connection, so this was not saved. Try again when you have a signal.",
  401: "You are signed out, so this was not saved. Sign in, come back and try again.",
  403: "This was not saved: your sign-in has changed, or you may no longer do this.",
  404: "This was not saved: it is no longer there, or no longer yours to change.",
  503: "The database is not answering, so this may not have been saved. Try again in a moment.",
  507: "The server's disk is full, so this was not saved. Tell whoever hosts this site.",
};

// What the latest button added to its form.
let lastTap = {};
// Taps on a stepper that came while its last one was still on its way.
let tapsToRepeat = [];

// Read each time: signing in again, in another tab, changes it.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];

const isPoll = (event) => event.detail.requestConfig?.elt.id === "poller";

function isEdited(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
  return field.value !== field.defaultValue;
}

const unsavedField = () =>
  [...document.querySelectorAll("[data-autosave] [name=text], [hx-post] textarea, #panel input:not([type])")].find(isEdited);

function alertOf(textContent) {
  return Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent });
}

function failureNotice(status, verb, control) {
  const notice = alertOf(verb === "get"
    ? "That did not load. Check your signal and try again."
    : FAILURES[status] ?? "The server had a fault, so this may not have been saved. Try again.");
  if (status === 401) {
    const link = Object.assign(document.createElement("a"), { href: "/accounts/login/", target: "_blank" });
    link.textContent = "Sign in, in a new tab";
    notice.append(" ", link);
  }
  // Text that saves itself has no button of its own.
  if (control.hasAttribute("data-autosave")) {
    const again = Object.assign(document.createElement("button"), { className: "button", textContent: "Try again" });
    again.dataset.remedy = "{}";
    notice.append(again);
  }
  return notice;
}

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = csrfToken();
  // A button under a refusal sends its form again, with the values that settle the matter.
  const { submitter } = event.detail.triggeringEvent ?? {};
  if (submitter?.dataset.remedy) {
    Object.assign(event.detail.parameters, Object.assign(lastTap, JSON.parse(submitter.dataset.remedy)));
  } else if (submitter) {
    lastTap = submitter.name ? { [submitter.name]: submitter.value } : {};
  }
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event)) return;
  const control = event.detail.elt.closest("form") ?? event.detail.elt.parentElement;
  event.detail.requestConfig.control = control;
  // Hidden and not removed: the button that was tapped may be inside it.
  for (const old of document.querySelectorAll(".refusal")) {
    const owner = old.closest("[data-autosave]");
    if (!owner || owner === control) old.hidden = true;
  }
  control.querySelector(".saved")?.replaceChildren("Saving…");
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { control, formData, verb } = event.detail.requestConfig;
  if (verb !== "post" || event.detail.xhr.status >= 300 || !(control instanceof HTMLFormElement)) return;
  if (control.hasAttribute("data-autosave")) {
    const field = control.elements.text;
    if (field.options) for (const o of field.options) o.defaultSelected = o.value === formData.get("text");
    else field.defaultValue = formData.get("text");
  } else {
    control.reset();
    control.closest("details[data-closes]")?.removeAttribute("open");
  }
});

function finished(event) {
  if (isPoll(event)) return;
  const { control, verb } = event.detail.requestConfig;
  const { status } = event.detail.xhr;
  const worked = status >= 200 && status < 300;
  for (const old of document.querySelectorAll(".refusal[hidden]")) old.remove();
  control.querySelector(".saved")?.replaceChildren(worked ? "Saved" : "Not saved");
  if (!worked && status !== 422 && event.type !== "htmx:sendAbort") control.append(failureNotice(status, verb, control));
  if (!worked) control.querySelector(".refusal")?.scrollIntoView({ block: "nearest" });
  if (!worked) tapsToRepeat = [];
  const again = tapsToRepeat.shift();
  if (again) setTimeout(() => document.querySelector(`#${again}[data-repeats]`)?.click(), 20);
}
for (const name of ["afterOnLoad", "sendError", "timeout"]) document.addEventListener(`htmx:${name}`, finished);

// Leaving waits for text to be saved, and asks if it could not be.
function onceSaved(leave) {
  const wait = setInterval(() => {
    if (document.querySelector("[data-autosave].htmx-request")) return;
    clearInterval(wait);
    if (!unsavedField() || confirm("Some text is not saved. Leave it behind?")) leave();
  }, 100);
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt, triggeringEvent } = event.detail;
  // A tap on a refusal's button ends the edit too, and must not send the text again before it lands.
  if (triggeringEvent?.type === "change" && elt.matches("[data-autosave]:has([data-remedy])")) event.preventDefault();
  if (!elt.closest("[data-leaves]") || !unsavedField()) return;
  event.preventDefault();
  onceSaved(() => event.detail.issueRequest(true));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([hx-get], [target])");
  if (!link || !document.querySelector("[data-autosave].htmx-request")) return;
  event.preventDefault();
  onceSaved(() => location.assign(link.href));
});

addEventListener("beforeunload", (event) => {
  if (unsavedField()) event.preventDefault();
});

document.addEventListener("click", (event) => {
  // By a double tap's second half, another button may stand where the first one was.
  if (event.detail > 1 && event.target.closest("button:not([data-repeats])")) return event.preventDefault();
  const stepper = event.target.closest(".htmx-request [data-repeats]");
  if (stepper) {
    if (document.querySelector("[data-taps-repeat]")) tapsToRepeat.push(stepper.id);
    return event.preventDefault();
  }
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (event.target.closest("[data-print]")) print();
  const ticker = event.target.closest("[data-tick]");
  for (const box of ticker?.form.querySelectorAll("[type=checkbox]") ?? []) box.checked = box.matches(ticker.dataset.tick);
  const copied = event.target.closest("[data-copy]");
  if (copied) {
    copied.previousElementSibling.select();
    // The clipboard API needs HTTPS, which a laptop at the venue doesn't have.
    if (document.execCommand("copy")) copied.textContent = "Copied";
  }
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(event.target);
});
