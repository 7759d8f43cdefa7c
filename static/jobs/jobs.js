// A job's page asks how far it has come, and makes way for the result as soon as there is one.
"use strict";

{
  const LOOK_EVERY_MS = 600;
  const ANNOUNCE_EVERY_MS = 10_000;
  let announcedAt = -Infinity;

  function show(progress) {
    document.getElementById("job-progress").replaceChildren(...progress.children);
    if (performance.now() - announcedAt < ANNOUNCE_EVERY_MS) return;
    announcedAt = performance.now();
    document.getElementById("announcer").textContent = document.getElementById("job-progress").textContent;
  }

  async function look() {
    const response = await fetch(location.href, { redirect: "manual" }).catch(() => null);
    if (!response || response.status >= 500) {
      showConnection("The server is not answering. The work goes on once it is back.");
    } else {
      const progress = parsed(await response.text()).getElementById("job-progress");
      // Replacing this page keeps it out of the history, so Back leads to the form before it.
      if (!progress) return location.replace(location.href);
      showConnection("");
      show(progress);
    }
    return setTimeout(look, LOOK_EVERY_MS);
  }

  if (document.getElementById("job-progress")) setTimeout(look, LOOK_EVERY_MS / 2);
}
