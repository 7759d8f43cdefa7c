// Has the play screen kept for use with no signal, and says whether it is. That is read from the
// cache itself, since a browser may empty it at any time.
"use strict";

{
  const line = document.getElementById("readiness");
  // Only Safari has this property. It spares an app on the home screen from its clear-out.
  const forgetsInAWeek = navigator.standalone === false;

  async function isKept() {
    const kept = (url) => caches.match(url, { ignoreVary: true });
    const files = [...document.querySelectorAll("script[src], link[rel=stylesheet]")].map((each) => each.src ?? each.href);
    const found = await Promise.all([location.pathname, ...files].map(kept));
    return found.every(Boolean) && Boolean((await navigator.serviceWorker.getRegistration())?.active);
  }

  async function readiness() {
    if (!isSecureContext) return "Opens only with a signal, since this site is not on HTTPS.";
    if (!navigator.serviceWorker) return "Opens only with a signal in this browser.";
    if (!(await isKept().catch(() => false))) return "Not yet ready for no signal.";
    if (forgetsInAWeek) return "Ready for no signal. Safari forgets it after 7 days away; the Home Screen app does not.";
    return "Ready for no signal.";
  }

  async function showReadiness() {
    const words = await readiness();
    if (line.textContent !== words) line.textContent = words;
    return words.startsWith("Ready");
  }

  async function askForACopy() {
    const { active } = await navigator.serviceWorker.ready;
    active.postMessage(location.pathname);
  }

  if (navigator.serviceWorker) {
    navigator.serviceWorker.addEventListener("message", showReadiness);
    navigator.serviceWorker.startMessages();
    // A visit that came before the worker must ask it to fetch its own copy.
    if (!performance.getEntriesByType("navigation")[0]?.workerStart) askForACopy();
    navigator.storage?.persist?.().catch(() => {});
  }

  document.addEventListener("visibilitychange", async () => {
    if (!document.hidden && !(await showReadiness()) && navigator.serviceWorker) askForACopy();
  });
  showReadiness();
}
