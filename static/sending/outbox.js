// Changes go to the server one at a time and in order. Each keeps one key until its outcome is
// known, here or on a later page. This file knows nothing of forms: see sending.js.
"use strict";

// It is read each time, since signing in again in another tab changes it.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];

const outbox = {
  KEY_HEADER: "Idempotency-Key",
  RECEIPT_URL: document.currentScript.dataset.receiptUrl,
  PATIENCE_MS: 15_000,
  PATIENCE_FOR_SLOW_MS: 180_000,
  LONGEST_PAUSE_MS: 10_000,
  // A tap from another day would come as a surprise, so it is asked about but not sent.
  STALE_AFTER_MS: 12 * 60 * 60 * 1000,
  // It stands for a status, though no server sends it.
  FILE_CHANGED: 1000,

  changes: [],
  isBusy: false,
  // sending.js sets these.
  onDelay() {},
  onReply() {},
  endPause() {},

  add(change) {
    // randomUUID needs HTTPS, which a laptop at the venue doesn't have.
    const key = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    this.changes.push(Object.assign(change, { key, madeAt: Date.now(), tries: 0 }));
    this.keep(change);
    this.work();
  },

  // Passwords and files are never stored, so a later page can only ask what became of them.
  keep(change) {
    if (change.isNotKept) return;
    device.write(`change:${change.key}`, { ...change, fields: change.isPrivate ? null : change.fields });
    change.isOnDevice = Boolean(device.read(`change:${change.key}`));
  },

  remove(change) {
    this.changes = this.changes.filter((each) => each !== change);
    device.remove(`change:${change.key}`);
  },

  takeOverFromEarlierPages() {
    const found = device.readAll("change:").filter(({ key }) => this.changes.every((each) => each.key !== key));
    found.sort((a, b) => a.madeAt - b.madeAt);
    this.changes.push(...found.map((change) => ({ ...change, tries: 1, isLate: true, isInherited: true, isOnDevice: true })));
    this.work();
  },

  async work() {
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.changes.length) {
      const [change] = this.changes;
      const reply = await this.tryFor(change);
      if (reply) {
        this.remove(change);
        // A fault in showing one reply must not hold up the changes behind it.
        await this.onReply(change, reply).catch(reportError);
      } else {
        for (const each of this.changes) each.isLate = true;
        this.onDelay();
        await new Promise((resolve) => {
          this.endPause = resolve;
          setTimeout(resolve, Math.min(500 * 2 ** change.tries, this.LONGEST_PAUSE_MS));
        });
      }
    }
    this.isBusy = false;
  },

  // The server's reply, or null while the outcome is not known.
  async tryFor(change) {
    const isFirst = change.tries++ === 0;
    if (isFirst && !await this.copyFiles(change)) return { status: this.FILE_CHANGED, headers: new Headers() };
    if (!isFirst) {
      const earlier = await this.request(change, this.RECEIPT_URL);
      if (earlier?.status !== 204) return earlier?.isOurs ? earlier : null;
    }
    let reply = this.maySend(change) && await this.request(change, change.url, this.bodyOf(change));
    // Whatever turned it away may do so for ever, and so the server is asked for a last word.
    if (reply === false || (reply && !reply.isOurs)) reply = await this.request(change, this.RECEIPT_URL, "");
    return reply?.isOurs ? reply : null;
  },

  // A browser will not send a file that was saved again after it was chosen, and blames the network.
  async copyFiles({ fields }) {
    try {
      for (const field of fields.filter(([, value]) => value instanceof File)) field[1] = new File([await field[1].arrayBuffer()], field[1].name);
      return true;
    } catch {
      return false;
    }
  },

  maySend(change) {
    const isStale = !change.savesItself && Date.now() - change.madeAt > this.STALE_AFTER_MS;
    // Another tab has settled it, or its sender has signed out.
    const isGone = change.isOnDevice && !device.read(`change:${change.key}`);
    return Boolean(change.fields) && !isStale && !isGone;
  },

  bodyOf({ fields }) {
    const body = fields.some(([, value]) => value instanceof File) ? new FormData() : new URLSearchParams();
    for (const [name, value] of fields) body.append(name, value);
    return body;
  },

  async request(change, url, body) {
    const headers = { [this.KEY_HEADER]: change.key, "X-CSRFToken": csrfToken() };
    if (!change.isWholePage || url === this.RECEIPT_URL) headers["HX-Request"] = "true";
    const signal = AbortSignal.timeout(change.isSlow && body ? this.PATIENCE_FOR_SLOW_MS : this.PATIENCE_MS);
    try {
      const response = await fetch(url, { method: body === undefined ? "GET" : "POST", headers, body, signal });
      const { status } = response;
      // Only our server repeats the key. A proxy or a café's sign-in page does not.
      const isOurs = response.headers.get(this.KEY_HEADER) === change.key;
      const mayPass = [408, 502, 503, 504].includes(status) || (!isOurs && status < 400);
      return mayPass ? null : { status, isOurs, headers: response.headers, html: await response.text() };
    } catch {
      return null;
    }
  },
};

addEventListener("online", () => outbox.endPause());
document.addEventListener("visibilitychange", () => outbox.endPause());
