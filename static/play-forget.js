// On every page: a play screen that was kept for anyone but the present reader is thrown away.
"use strict";

{
  const mine = `play-${document.currentScript.dataset.reader}`;
  // Plain HTTP has no caches, and a private window may refuse them. Then nothing was kept.
  window.caches?.keys().then((names) => names.filter((name) => name.startsWith("play-") && name !== mine).forEach((name) => caches.delete(name)), () => {});
}
