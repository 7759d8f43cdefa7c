// Ticks outlast a search for payees. They stay on the page, since hundreds would not fit in an address.
"use strict";

{
  const boxes = () => [...document.querySelectorAll("#payees [name=characters]")];
  let ticked = [];

  document.addEventListener("htmx:beforeSwap", () => {
    ticked = boxes().filter((box) => box.checked);
  });

  document.addEventListener("htmx:afterSwap", () => {
    const found = new Map(boxes().map((box) => [box.value, box]));
    for (const box of ticked.splice(0)) {
      if (found.has(box.value)) found.get(box.value).checked = true;
      else document.querySelector("#payees .ticks").append(box.closest("label"));
    }
  });

  // After a payment, those who came ticked from the roster must not be ticked for the next.
  document.getElementById("pay-or-fine").addEventListener("reset", () => {
    for (const box of boxes()) box.defaultChecked = false;
  });
}
