// The page that stands in for any other when there is no signal. It leads to what still works.
"use strict";

document.getElementById("again").addEventListener("click", () => location.reload());
document.getElementById("back").addEventListener("click", () => history.back());
// A network is not yet a signal, so the site is asked first.
addEventListener("online", () => fetch("/healthz").then(() => location.reload(), () => {}));

async function linkToPlayScreens() {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      if (!request.url.endsWith("/play/")) continue;
      const page = new DOMParser().parseFromString(await (await cache.match(request)).text(), "text/html");
      const link = { className: "button primary", href: request.url, textContent: page.title.replace(/ · Hitchpost$/, "") };
      document.getElementById("kept").prepend(Object.assign(document.createElement("a"), link));
    }
  }
}

linkToPlayScreens();
