// A pack that has just been finished downloads by itself: one button is enough.
"use strict";

document.addEventListener("htmx:afterSettle", (event) => {
  const link = event.target.querySelector("[data-fetch-now]");
  if (!link) return;
  document.getElementById("announcer").textContent = "The game pack is ready.";
  link.focus();
  link.click();
});
