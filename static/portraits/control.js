// The button opens the device's chooser, and the form sends whatever is chosen.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (target.id !== "choose-portrait" || target.form.matches(".sending")) return;
  target.form.elements.portrait.click();
});

// Choosing the same file after a failure would otherwise be no change, and send nothing.
document.addEventListener("change", ({ target }) => {
  if (target.form?.id === "set-portrait") target.form.reset();
});
