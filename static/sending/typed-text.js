// What is typed in a form stays on this device until the server has it, and comes back with the form.
"use strict";

const FIELDS = "textarea, select, input:not([type=hidden], [type=password], [type=file], [type=search])";
const POSTING_FORMS = "form:is([hx-post], [method=post]):not([data-not-kept])";

function servedValue(field) {
  if (field.options) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  return isTick(field) ? field.defaultChecked : field.defaultValue;
}

const isEdited = (field) => fieldValue(field) !== servedValue(field);
const fieldsOf = (form) => [...form.querySelectorAll(FIELDS)];
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const fieldName = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const fieldValue = (field) => (isTick(field) ? field.checked : field.value);
const valuesOf = (form) => fieldsOf(form).map((field) => [fieldName(field), fieldValue(field)]);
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

  // Only what was edited is kept, or it would later undo other people's changes to the rest.
  keep(form) {
    const name = this.storedAs(location.pathname, formName(form));
    const before = device.read(name);
    // A form that came back with errors was served with the earlier edits in it.
    const isRedrawn = earlierSteps.has(formName(form));
    const earlier = new Map(isRedrawn ? before?.edits.map((edit) => [edit.field, edit.was]) : []);
    const edited = fieldsOf(form).filter((field) => isEdited(field) || earlier.has(fieldName(field)));
    // A dial or a tick by itself is worth bringing back only where it is a page's whole business.
    const isPreview = earlierSteps.size && !isRedrawn;
    const ticksCount = form.matches("[data-autosave]") || (isWholePageForm(form) && !isPreview);
    if (!edited.some((field) => ticksCount || /^text/.test(field.type))) return device.remove(name);
    const edits = edited.map((field) => ({ field: fieldName(field), value: fieldValue(field), was: earlier.get(fieldName(field)) ?? servedValue(field) }));
    // A form that grows is kept with its rows, which the server would not draw again.
    const html = form.querySelector("[data-add-row]") ? form.innerHTML : undefined;
    const editedAt = areSame(before?.edits, edits) ? before.editedAt : Date.now();
    return device.write(name, { name, edits, editedAt, html, basedOn: form.elements.based_on?.value });
  },

  restore(form) {
    const kept = this.of(form);
    if (!kept || earlierSteps.has(formName(form)) || fieldsOf(form).some(isEdited)) return;
    if (kept.html) form.innerHTML = kept.html;
    for (const field of fieldsOf(form)) {
      const edit = kept.edits.find((each) => each.field === fieldName(field));
      if (!edit || (field.options && ![...field.options].some((option) => option.value === edit.value))) continue;
      field[isTick(field) ? "checked" : "value"] = edit.value;
      // It has been changed elsewhere too. With the version that it began from, saving will say so.
      if (edit.was !== servedValue(field) && isEdited(field) && kept.basedOn) form.elements.based_on.value = kept.basedOn;
    }
    if (kept.html || fieldsOf(form).some(isEdited)) form.dispatchEvent(new Event("text-restored", { bubbles: true }));
    else device.remove(kept.name);
  },

  discard(form) {
    device.remove(this.storedAs(location.pathname, formName(form)));
    form.reset();
    location.reload();
  },

  // The server has what `change` sent. Anything typed since then is kept.
  forgetSent(change, basedOn) {
    for (const [name] of change.typed) {
      const kept = device.read(this.storedAs(change.path, name));
      if (kept && kept.editedAt <= change.madeAt) device.remove(kept.name);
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
