// What the play screen and a scene share: number steppers and the bleeding-out clock.
"use strict";

// The server's clock less this device's.
let clockGap = 0;

function showClocks() {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const left = Math.ceil((Date.parse(clock.dataset.until) - Date.now() - clockGap) / 1000);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left.`;
    clock.textContent = left > 0 ? time : "time has run out.";
  }
}

document.addEventListener("htmx:afterRequest", (event) => {
  const gap = Date.parse(event.detail.xhr.getResponseHeader("Date")) - Date.now();
  // The header has whole seconds only, and following every wobble would make the clock stutter.
  if (Math.abs(gap - clockGap) > 3000) clockGap = gap;
  showClocks();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  field.stepUp(Number(button.dataset.step));
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("htmx:afterSettle", showClocks);
setInterval(showClocks, 500);
showClocks();
