// Following a job until it ends: on its own page, or over the form that started it.

const LOOK_EVERY_MS = 500;
const SPEAK_EVERY_MS = 10_000;
const OUT_OF_REACH = "The server is not answering. The work goes on once it is back.";

const pause = () => new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));

// This keeps trying until our server answers. The key makes it tell of a redirect in a header.
async function load(url, onSilence) {
  const key = "00000000-0000-0000-0000-000000000000";
  for (;;) {
    try {
      const response = await fetch(url, { headers: { [outbox.KEY_HEADER]: key } });
      const { status, headers } = response;
      if (status < 500 && headers.has(outbox.KEY_HEADER)) return { status, headers, html: await response.text() };
    } catch {
      // There is no signal just now.
    }
    onSilence?.();
    await pause();
  }
}

// This returns the job's page once that no longer shows any progress.
async function follow(url, onFirstProgress) {
  let spokenAt = -Infinity;
  const sayOutOfReach = () => document.querySelector("#job-progress > p")?.replaceChildren(OUT_OF_REACH);
  for (;;) {
    const reply = await load(url, sayOutOfReach);
    const page = parsed(reply.html);
    const progress = page.getElementById("job-progress");
    if (!progress) return { ...reply, page };
    if (document.getElementById("job")) document.getElementById("job-progress").replaceWith(progress);
    else onFirstProgress(page);
    if (performance.now() - spokenAt > SPEAK_EVERY_MS) {
      spokenAt = performance.now();
      document.getElementById("job-spoken").textContent = progress.textContent;
    }
    await pause();
  }
}

// The form stays as it was left, so nothing typed is lost if the job fails or is cancelled.
export async function waitFor(change, url) {
  const form = formOf(change);
  const dialog = document.body.appendChild(element("dialog", { className: "job" }));
  dialog.setAttribute("aria-labelledby", "job-title");
  dialog.onclose = () => dialog.isConnected && dialog.showModal();
  dialog.onsubmit = (event) => {
    event.preventDefault();
    fetch(event.target.action, { method: "POST", headers: { "X-CSRFToken": csrfToken() }, redirect: "manual" }).catch(() => null);
  };
  form.inert = true;
  const ended = await follow(url, (page) => {
    if (!document.getElementById("job-styles")) document.head.append(page.getElementById("job-styles"));
    dialog.append(page.getElementById("job"));
    dialog.showModal();
  });
  const resultUrl = ended.headers.get("HX-Redirect") ?? ended.page.getElementById("job-refusal")?.href;
  const reply = resultUrl ? await load(resultUrl) : ended;
  dialog.remove();
  form.inert = false;
  if (resultUrl || reply.status >= 300) return showReply(change, reply);
  const outcome = ended.page.getElementById("job-outcome");
  const download = ended.page.getElementById("job-download") ?? "";
  const words = [outcome.textContent, " ", download];
  notices.show(change, outcome.matches(".bad") ? alertOf(...words) : statusOf("", ...words));
  (download || form.querySelector("button:not([hidden])"))?.focus({ preventScroll: true });
  return download && download.click();
}

// Replacing the job's page keeps it out of the history, so Back leads to the form before it.
if (document.getElementById("job-progress")) follow(location.href).then(() => location.replace(location.href));
