// What this device keeps for whoever is signed in: typed text, and changes that are on their way.
"use strict";

const device = {
  PREFIX: "hitchpost:",
  // The server keeps its receipts for longer than this.
  KEPT_FOR_MS: 30 * 24 * 60 * 60 * 1000,
  user: document.body.dataset.user,
  // True once the browser has refused to keep something, as a full or private one may.
  hasFailed: false,

  // Even naming localStorage throws where the browser blocks it.
  use(action) {
    try {
      return action(localStorage);
    } catch {
      this.hasFailed = true;
      return null;
    }
  },

  fullName(name) {
    return `${this.PREFIX}${this.user}:${name}`;
  },

  names() {
    return this.use(Object.keys)?.filter((name) => name.startsWith(this.PREFIX)) ?? [];
  },

  read(name) {
    return this.use((storage) => JSON.parse(storage.getItem(this.fullName(name))))?.value;
  },

  readAll(start) {
    const mine = this.names().filter((name) => name.startsWith(this.fullName(start)));
    return mine.map((name) => this.read(name.slice(this.fullName("").length)));
  },

  write(name, value) {
    if (this.user) this.use((storage) => storage.setItem(this.fullName(name), JSON.stringify({ at: Date.now(), value })));
  },

  remove(name) {
    this.use((storage) => storage.removeItem(this.fullName(name)));
  },

  removeEverything() {
    for (const name of this.names()) localStorage.removeItem(name);
  },

  // A page with nobody signed in removes nothing, since a sign-in may only have expired.
  removeOldAndOtherPeoples() {
    for (const name of this.user ? this.names() : []) {
      const isOld = Date.now() - JSON.parse(localStorage.getItem(name)).at > this.KEPT_FOR_MS;
      if (isOld || !name.startsWith(this.fullName(""))) localStorage.removeItem(name);
    }
  },
};

device.removeOldAndOtherPeoples();
