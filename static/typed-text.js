// What is typed in a form stays on this device until the server has it, and comes back with the form.
"use strict";

const FIELDS = "textarea, select, input:not([type=hidden], [type=password], [type=file], [type=search])";
const POSTING_FORMS = "form:is([hx-post], [method=post]):not([data-not-kept])";

function isEdited(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
  return field.value !== field.defaultValue;
}

const fieldsOf = (form) => [...form.querySelectorAll(FIELDS)];
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const fieldName = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const valuesOf = (form) => fieldsOf(form).map((field) => [fieldName(field), isTick(field) ? field.checked : field.value]);
const areSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isWholePageForm = (form) => form.matches("[method=post]:not([hx-post])");

// The same for a form and for the fresh copy of it that a poll or a reload brings.
function formName(form) {
  const address = new URL(form.getAttribute("hx-post") ?? form.getAttribute("action") ?? "", location).pathname;
  return form.getAttribute("id") ?? `${address} ${fieldsOf(form)[0]?.name ?? ""}`;
}

const typedText = {
  lastInputAt: new Map(),
  storedAs: (path, name) => `text:${path}#${name}`,

  of(form) {
    return device.read(this.storedAs(location.pathname, formName(form)));
  },

  // A dial or a tick by itself is not worth bringing back another day, unless it is a page's whole business.
  keep(form) {
    const name = this.storedAs(location.pathname, formName(form));
    // A tick on a preview is about that preview alone.
    const isPreview = earlierSteps.size && !earlierSteps.has(formName(form));
    const isWholePage = isWholePageForm(form) && !isPreview;
    const counts = (field) => /^text/.test(field.type) || form.matches("[data-autosave]");
    if (!isWholePage && !fieldsOf(form).some((field) => counts(field) && isEdited(field))) return device.remove(name);
    // A form that grows is kept with its rows, which the server would not draw again.
    const html = form.querySelector("[data-add-row]") ? form.innerHTML : undefined;
    const [before, values] = [device.read(name), valuesOf(form)];
    const editedAt = areSame(before?.values, values) ? before.editedAt : Date.now();
    return device.write(name, { name, editedAt, html, values, basedOn: form.elements.based_on?.value });
  },

  restore(form) {
    const kept = this.of(form);
    // The server has itself filled in a form that it sends back with errors.
    if (!kept || earlierSteps.has(formName(form)) || fieldsOf(form).some(isEdited)) return;
    if (areSame(kept.values, valuesOf(form))) return;
    if (kept.html) form.innerHTML = kept.html;
    const values = new Map(kept.values);
    for (const field of fieldsOf(form)) {
      const value = values.get(fieldName(field));
      const isOffered = !field.options || [...field.options].some((option) => option.value === value);
      if (value !== undefined && isOffered) field[isTick(field) ? "checked" : "value"] = value;
    }
    if (!kept.html && !fieldsOf(form).some(isEdited)) return;
    // The text keeps the version that it began from, so that a clash is noticed on saving.
    if (kept.basedOn && form.elements.based_on) form.elements.based_on.value = kept.basedOn;
    form.dispatchEvent(new Event("text-restored", { bubbles: true }));
  },

  discard(form) {
    device.remove(this.storedAs(location.pathname, formName(form)));
    location.reload();
  },

  // The server has what `change` sent. Anything typed since then is kept.
  forgetSent(change, basedOn) {
    for (const [name, values] of change.typed) {
      const kept = device.read(this.storedAs(change.path, name));
      if (kept && (kept.editedAt <= change.madeAt || areSame(kept.values, values))) device.remove(kept.name);
      else if (kept && basedOn) device.write(kept.name, { ...kept, basedOn });
    }
    // A preview's confirmation also settles the form that led to it.
    const earlierSteps = change.isWholePage ? change.earlierSteps : [];
    for (const name of earlierSteps) device.remove(this.storedAs(change.path, name));
  },
};

for (const type of ["input", "change"]) {
  document.addEventListener(type, ({ target }) => {
    const form = target.closest(POSTING_FORMS);
    if (form) typedText.keep(form);
    if (form && type === "input") typedText.lastInputAt.set(formName(form), Date.now());
  });
}

document.addEventListener("htmx:load", ({ detail: { elt } }) => {
  for (const form of [elt, ...elt.querySelectorAll("form")]) if (form.matches(POSTING_FORMS)) typedText.restore(form);
});

// Only a browser that keeps nothing has to ask before it leaves.
addEventListener("beforeunload", (event) => {
  const forms = device.hasFailed ? [...document.querySelectorAll(POSTING_FORMS)] : [];
  if (!isLeavingForAReply && forms.flatMap(fieldsOf).some(isEdited)) event.preventDefault();
});
