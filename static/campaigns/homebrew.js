// Homebrew forms grow in the page: more rows, and more names in a list. The server checks them all.
"use strict";

const announceChange = (within) => within.dispatchEvent(new Event("change", { bubbles: true }));

function showRoom(rows) {
  rows.querySelector(".add-row").hidden = rows.querySelectorAll(".part").length >= Number(rows.dataset.most);
}

function addRow(button) {
  const adder = button.closest(".add-row");
  const id = `n${Date.now().toString(36)}`;
  adder.insertAdjacentHTML("beforebegin", button.nextElementSibling.innerHTML.replaceAll("__row__", id));
  adder.removeAttribute("open");
  adder.previousElementSibling.querySelector("h4").focus();
  showRoom(adder.parentElement);
  announceChange(adder);
}

function removeRow(button) {
  const rows = button.closest(".rows");
  button.closest(".part").remove();
  showRoom(rows);
  rows.querySelector(".add-row :is(summary, button)").focus();
  announceChange(rows);
}

function addName(box) {
  const name = box.value.trim();
  const chosen = box.parentElement.previousElementSibling;
  if (!name) return;
  let tick = [...chosen.querySelectorAll("input")].find((each) => each.value === name);
  if (!tick) {
    tick = Object.assign(document.createElement("input"), { type: "checkbox", name: box.name, value: name });
    chosen.appendChild(Object.assign(document.createElement("label"), { className: "tick" })).append(tick, name);
  }
  tick.checked = true;
  box.value = "";
  announceChange(tick);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-row]")) addRow(target);
  if (target.matches("[data-remove-row]")) removeRow(target);
  if (target.matches(".one-more button")) {
    addName(target.previousElementSibling);
    target.previousElementSibling.focus();
  }
  if (target.matches("[data-all]")) {
    for (const box of target.closest("fieldset").querySelectorAll("input")) box.checked = target.dataset.all === "true";
    announceChange(target);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".one-more input")) return;
  event.preventDefault();
  addName(event.target);
});

// A name picked from the suggestions, as against one typed that far.
document.addEventListener("input", ({ target, inputType = "insertReplacementText" }) => {
  if (!target.matches(".one-more input[list]") || inputType !== "insertReplacementText") return;
  if ([...target.list.options].some((option) => option.value === target.value)) addName(target);
});

document.addEventListener("text-restored", () => document.querySelectorAll(".rows").forEach(showRoom));
document.addEventListener("htmx:load", () => document.querySelectorAll(".rows").forEach(showRoom));
