// Every form that writes, whether it has hx-post or method="post", becomes a change in the outbox.
"use strict";

const MOST_BYTES = Number(document.currentScript.dataset.mostBytes);
const SAY_STILL_SENDING_MS = 3000;
const LOOK_AGAIN_MS = 800;

// Taps on a stepper that came while its last one was still on its way.
let tapsToRepeat = [];
// The forms that were sent on the way to the preview that is now showing.
const earlierSteps = new Set();

const labelOf = (control) => (control?.getAttribute("aria-label") ?? control?.textContent ?? "").trim().replace(/\s+/g, " ");
const guardOf = (form) => form.closest("[data-one-at-a-time]")?.id ?? formName(form);
const unsettledIn = (form) => outbox.changes.filter((each) => each.path === location.pathname && each.guard === guardOf(form));

function changeFrom(form, { url, fields, button, tapped }) {
  const savesItself = form.matches("[data-autosave]") && button?.type !== "button";
  const sent = new Set(fields.map(String));
  const isSent = (field) => sent.has(String([field.name, field.value]));
  const included = form.matches("[hx-include]") ? [...document.forms].filter((other) => fieldsOf(other).some((field) => isEdited(field) && isSent(field))) : [];
  const hasFile = fields.some(([, value]) => value instanceof File);
  return {
    url: new URL(url, location).href,
    fields: fields.filter(([name]) => name !== "csrfmiddlewaretoken"),
    label: labelOf(savesItself ? form.querySelector("label") : button ?? form.querySelector("button:not([hidden])")),
    button: button?.id || labelOf(button),
    // A remedy for its refusal sends this again: what the button added to the form.
    tapped,
    path: location.pathname,
    formName: formName(form),
    guard: guardOf(form),
    typed: [...new Set([form, ...included])].map((each) => [formName(each), valuesOf(each)]),
    target: form.getAttribute("hx-target"),
    earlierSteps: [...earlierSteps],
    savesItself,
    isWholePage: isWholePageForm(form),
    isSlow: hasFile || form.matches("[data-slow]"),
    isPrivate: hasFile || Boolean(form.querySelector("[type=password]")),
    isNotKept: form.matches("[data-not-kept]"),
    signsOut: form.matches("[data-signs-out]"),
    isLate: outbox.changes.some((each) => each.isLate),
  };
}

function send(form, request) {
  const change = changeFrom(form, request);
  // The server would hang up on it, which looks the same as having no signal.
  const tooLarge = change.fields.find(([, value]) => value.size > MOST_BYTES)?.[1];
  if (tooLarge) return notices.show(change, alertOf(`“${tooLarge.name}” is too large to send, at ${Math.ceil(tooLarge.size / 2 ** 20)} MB.`));
  const unsettled = unsettledIn(form);
  if (change.savesItself) {
    if (areSame(unsettled.at(-1)?.fields, change.fields)) return outbox.endPause();
    // Newer text takes the place of any that has not left yet.
    for (const each of unsettled) if (each.savesItself && !each.tries) outbox.remove(each);
  } else if (!request.button?.matches(".dot")) {
    // A dot names the level that it wants, so any number of taps on dots can follow one another.
    const earlier = unsettled.find((each) => mustWaitFor(each, change, form));
    if (earlier) return askAgainAbout(earlier);
  }
  notices.removeSettled();
  notices.removeFor(change);
  outbox.add(change);
  showProgress();
  if (change.isLate) showWaiting(change);
  else setTimeout(() => outbox.changes.includes(change) && !change.isLate && notices.show(change, statusOf("waiting", "Still sending…")), SAY_STILL_SENDING_MS);
  return form.dispatchEvent(new Event("change-sent", { bubbles: true }));
}

// A second tap is never a second change, even if a poll has meanwhile renewed the form's hidden fields.
function mustWaitFor(earlier, change, form) {
  const isSameTap = earlier.button === change.button && areSame(earlier.typed, change.typed);
  const takesOneAtATime = change.isWholePage || form.closest("[data-one-at-a-time]");
  return takesOneAtATime || areSame(earlier.fields, change.fields) || (earlier.isLate && isSameTap);
}

function askAgainAbout(change) {
  if (change.isLate) showWaiting(Object.assign(change, { wasTappedAgain: true }));
  outbox.endPause();
}

function showProgress() {
  for (const form of document.querySelectorAll("form.sending")) form.classList.remove("sending");
  for (const change of outbox.changes) {
    formOf(change)?.classList.add("sending");
    if (change.savesItself) formOf(change)?.querySelector(".saved")?.replaceChildren(change.isLate ? "Waiting" : "Saving…");
  }
  document.dispatchEvent(new Event("outbox-changed"));
}

const laterTapsOn = (change) => (change.wasTappedAgain ? " Tapping again meanwhile has added nothing." : "");

function showWaiting(change) {
  const words = change.savesItself
    ? `No answer from the server yet. “${change.label}” is kept on this device, and will be saved by itself.`
    : `No answer yet about “${change.label}”. This page keeps asking, and it will count only once.${laterTapsOn(change)}`;
  const isShown = [...notices.shown].some(([notice, each]) => each === change && notice.textContent === words);
  if (!isShown) notices.show(change, statusOf("waiting", words));
}

outbox.onDelay = () => {
  tapsToRepeat = [];
  showProgress();
  // A text that saves itself has one notice, however many versions of it wait.
  new Map(outbox.changes.map((change) => [change.savesItself ? change.formName : change.key, change])).forEach(showWaiting);
};

outbox.onReply = async (change, reply) => {
  const isSaved = reply.status < 300;
  showProgress();
  abandonPoll();
  showReply(change, reply);
  if (!isSaved) tapsToRepeat = [];
  const again = tapsToRepeat.shift();
  if (again) setTimeout(() => document.querySelector(`#${again}[data-repeats]`)?.click(), 20);
};

// A button under a refusal sends its form again, with the values that settle the matter.
function withRemedy(fields, button) {
  if (!button?.dataset.remedy) return { fields, tapped: button?.name ? [[button.name, button.value]] : [] };
  const remedy = Object.entries(JSON.parse(button.dataset.remedy)).map(([name, value]) => [name, String(value)]);
  const added = new Map([...notices.shown.get(button.closest(".refusal"))?.tapped ?? [], ...remedy]);
  return { fields: [...fields.filter(([name]) => !added.has(name)), ...added], tapped: [...added] };
}

document.addEventListener("htmx:configRequest", (event) => {
  const { elt, verb, path, formData, errors, headers, triggeringEvent } = event.detail;
  headers["X-CSRFToken"] = csrfToken();
  const form = elt.closest("form");
  // A POST from outside any form only asks a question, as the homebrew form's wording does.
  if (verb !== "post" || !form || errors.length) return;
  event.preventDefault();
  const button = elt === form ? triggeringEvent?.submitter : elt;
  // A tap on a refusal's button ends the edit too, and must not send the text again before it lands.
  if (triggeringEvent?.type === "change" && form.querySelector(".refusal button")) return;
  if (form.matches("[data-autosave]") && !button && !fieldsOf(form).some(isEdited) && !unsettledIn(form).length) {
    notices.removeFor({ path: location.pathname, formName: formName(form) });
    return;
  }
  send(form, { url: path, button, ...withRemedy([...formData], button) });
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || !isWholePageForm(form)) return;
  event.preventDefault();
  if (form.matches("[data-signs-out]") && !agreesToSignOut()) return;
  const fields = [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])];
  send(form, { url: button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", fields, button });
});

// The device is cleared at once, since the server may never hear of it.
function agreesToSignOut() {
  const unsent = outbox.changes.some((change) => !change.signsOut) || device.readAll("text:").length;
  if (unsent && !confirm("Something that you typed or tapped here has not been saved. Sign out, and lose it?")) return false;
  device.removeEverything();
  return true;
}

document.addEventListener("input", ({ target }) => {
  target.closest("[data-autosave]")?.querySelector(".saved")?.replaceChildren(isEdited(target) ? "Not saved yet" : "");
});

document.addEventListener("text-restored", ({ target: form }) => {
  // htmx has yet to hear of a form that has only just loaded.
  if (form.matches("[data-autosave]")) return setTimeout(() => form.requestSubmit());
  for (let section = form; (section = section.parentElement.closest("details"));) section.open = true;
  return unsettledIn(form).length || form[isWholePageForm(form) ? "prepend" : "append"](statusOf("restored", "You typed this earlier, and it is not saved yet.", discardButton("Discard")));
});

document.addEventListener("click", (event) => {
  // By a double tap's second half, another button may stand where the first one was.
  if (event.detail > 1 && event.target.closest("button:not([data-repeats])")) return event.preventDefault();
  const stepper = event.target.closest("form.sending [data-repeats]:not([type=button])");
  if (stepper) {
    event.preventDefault();
    const late = unsettledIn(stepper.form).find((change) => change.isLate);
    if (late) askAgainAbout(late);
    else if (stepper.dataset.total) tapsToRepeat.push(stepper.id);
  } else if (event.target.matches(".discard")) {
    typedText.discard(event.target.form);
  }
  return null;
});

document.addEventListener("htmx:afterSettle", showProgress);
document.addEventListener("DOMContentLoaded", () => outbox.takeOverFromEarlierPages());
