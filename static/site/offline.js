// On every page: with no signal, a link leads to our own words and not to the browser's.
"use strict";

if (navigator.serviceWorker) {
  const { workerUrl } = document.currentScript.dataset;
  addEventListener("load", () => navigator.serviceWorker.register(workerUrl).catch(() => {}));
}

// Plain HTTP has no service worker, so there the page that is open stays open.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
  if (!link || event.defaultPrevented || navigator.onLine || isSecureContext) return;
  event.preventDefault();
  const ok = element("button", { className: "button quiet dismiss", type: "button" }, "OK");
  document.getElementById("no-signal")?.remove();
  document.getElementById("toasts").append(Object.assign(alertOf("No signal, and that page needs one.", ok), { id: "no-signal" }));
});
