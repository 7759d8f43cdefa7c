// On every page: nothing that the browser kept for one reader is shown to the next.
"use strict";

{
  const { reader } = document.currentScript.dataset;
  // Plain HTTP has no caches, and a private window may refuse them. Then nothing was kept.
  window.caches?.keys().then((names) => names.filter((name) => name.startsWith("play-") && name !== `play-${reader}`).forEach((name) => caches.delete(name)), () => {});

  // A browser may freeze a page for its Back button, even one that is marked no-store. Its reader
  // may have signed out by then, so it is put away blank, and asked for again when it returns.
  if (reader) {
    addEventListener("pagehide", ({ persisted }) => {
      if (persisted) document.body.style.opacity = 0;
    });
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) location.reload();
    });
  }
}
