// Says when the play screen has lost touch with the server, and how old it then is.
"use strict";

{
  const PATIENCE_MS = 5000;
  const notice = document.getElementById("signal");
  const keptAt = Number(notice.dataset.kept);
  let heardAt = keptAt || Date.now();
  let lost = Boolean(keptAt);
  let askedAt = null;

  function age() {
    const minutes = Math.floor((Date.now() - heardAt) / 60_000);
    const [count, unit] = [[minutes / 1440, "day"], [minutes / 60, "hour"], [minutes, "minute"]].find(([n]) => n >= 1) ?? [];
    return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(count), unit) : "under a minute ago";
  }

  function showSignal() {
    if (askedAt && Date.now() - askedAt > PATIENCE_MS) lost = true;
    const words = lost ? `No signal. Last updated ${age()}. ${notice.dataset.meanwhile}` : "";
    if (notice.textContent !== words) Object.assign(notice, { textContent: words, hidden: !words });
  }

  document.addEventListener("htmx:beforeSend", () => { askedAt ??= Date.now(); });

  document.addEventListener("htmx:afterRequest", (event) => {
    const { status } = event.detail.xhr;
    if (status) {
      askedAt = null;
      lost = false;
      if (status < 300) heardAt = Date.now();
    }
    showSignal();
  });

  document.addEventListener("htmx:sendError", () => { lost = true; showSignal(); });
  setInterval(showSignal, 1000);
  showSignal();
}
