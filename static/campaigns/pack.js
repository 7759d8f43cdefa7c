// A pack that has just been finished downloads by itself, once: one button is enough.
"use strict";

addEventListener("load", () => {
  const link = document.getElementById("download-pack");
  if (!link || location.search !== "?download") return;
  history.replaceState(null, "", location.pathname);
  link.focus();
  link.click();
});
