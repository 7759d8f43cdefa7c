// Small controls that any page may use.
"use strict";

document.addEventListener("click", (event) => {
  if (event.defaultPrevented) return;
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (event.target.closest("[data-print]")) print();
  const ticker = event.target.closest("[data-tick]");
  for (const box of ticker?.form.querySelectorAll("[type=checkbox]") ?? []) box.checked = box.matches(ticker.dataset.tick);
  ticker?.form.dispatchEvent(new Event("change", { bubbles: true }));
  const copied = event.target.closest("[data-copy]");
  if (copied) {
    copied.previousElementSibling.select();
    // The clipboard API needs HTTPS, which a laptop at the venue doesn't have.
    if (document.execCommand("copy")) copied.textContent = "Copied";
  }
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(event.target);
});

// A sheet that is only a preview has no panel for its items to open.
document.addEventListener("htmx:load", () => {
  if (document.getElementById("panel")) return;
  for (const link of document.querySelectorAll("[data-opens-panel]")) link.removeAttribute("href");
});
