// Tapping a number shows its reason, which is the hidden paragraph after it, at the foot of the
// screen. The popover attribute would do this, but iOS 16 lacks it.
"use strict";

{
  const box = document.getElementById("explanation");
  let asker = null;

  const reasonOf = (button) => button?.nextElementSibling?.closest(".explanation");

  function showReasonOf(button) {
    asker?.removeAttribute("aria-expanded");
    const words = reasonOf(button)?.textContent ?? "";
    asker = words ? button : null;
    asker?.setAttribute("aria-expanded", "true");
    if (box.textContent !== words) box.textContent = words;
  }

  // Safari sends no click for a tap on bare text.
  document.addEventListener("pointerup", ({ target }) => {
    if (!target.closest(".why, #explanation")) showReasonOf(null);
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".why");
    if (target !== box) showReasonOf(button === asker ? null : button);
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") showReasonOf(null);
  });

  // The number may have changed, or gone.
  document.addEventListener("htmx:afterSettle", () => {
    if (asker) showReasonOf(document.getElementById(asker.id));
  });
}
