// The service worker. It keeps play screens and their static files. In place of any other page that
// can't be reached, it shows one that says so.
"use strict";

const PLAY_SCREEN = /^\/characters\/[0-9a-f-]{36}\/play\/$/;
const STATIC_FILE = /(?:src|href)="(\/static\/[^"]+)/g;
const PATIENCE_MS = 3000;
const MOST_SCREENS = 12;
const NO_SIGNAL_PAGE = "{{ no_signal_page|escapejs }}";
const NO_SIGNAL_FILES = "no-signal";

// One change to the caches at a time, so that tidying cannot take a file from a copy being made.
let changes = Promise.resolve();
const inTurn = (change) => (changes = changes.then(change).then(tellPages).catch(console.warn));

// A play screen says whether it has been kept, so it looks again after each change.
async function tellPages() {
  for (const page of await clients.matchAll({ includeUncontrolled: true })) page.postMessage("changed");
}

const isScreen = (url) => PLAY_SCREEN.test(new URL(url, location).pathname);
const staticFiles = (html) => Array.from(html.matchAll(STATIC_FILE), (match) => match[1]);
const kept = (path) => caches.match(path, { ignoreVary: true });

async function forget(spared) {
  for (const name of await caches.keys()) if (name.startsWith("play-") && name !== spared) await caches.delete(name);
}

async function eachCache() {
  return Promise.all((await caches.keys()).map((name) => caches.open(name)));
}

async function keep(path, response) {
  const name = `play-${response.headers.get("Play-Reader")}`;
  const html = (await response.text()).replace('data-kept=""', `data-kept="${Date.now()}"`);
  await forget(name);
  const cache = await caches.open(name);
  // The files first: a page is no use without them.
  await cache.addAll([...new Set(staticFiles(html))]);
  const headers = ["Content-Type", "Content-Security-Policy"].map((header) => [header, response.headers.get(header)]);
  await cache.put(path, new Response(html, { headers }));
  await tidy(cache);
}

async function tidy(cache) {
  const all = await cache.keys();
  const wanted = new Set();
  for (const screen of all.filter(({ url }) => isScreen(url)).slice(-MOST_SCREENS)) {
    const html = await (await cache.match(screen)).text();
    for (const url of [screen.url, ...staticFiles(html)]) wanted.add(new URL(url, location).href);
  }
  for (const request of all) if (!wanted.has(request.url)) await cache.delete(request, { ignoreVary: true });
}

// What the server's answer means for the copy.
function learn(path, response) {
  if (response.headers.has("Play-Reader")) {
    const copy = response.clone();
    return inTurn(() => keep(path, copy));
  }
  if (response.status === 401 || response.type === "opaqueredirect") return inTurn(() => forget());
  if (response.status !== 404) return null;
  return inTurn(async () => Promise.all((await eachCache()).map((cache) => cache.delete(path))));
}

// The server's answer if it comes in time; otherwise the stand-in, if there is one.
async function patiently(asked, standIn) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asked.catch(() => null), late]);
  return answer && answer.status < 500 ? answer : (await standIn()) ?? asked;
}

// A page's status can arrive and its body then hang, so the wait covers the whole of it.
async function whole(response) {
  await response.clone().arrayBuffer();
  return response;
}

async function latestScreen() {
  const requests = (await Promise.all((await eachCache()).map((cache) => cache.keys()))).flat();
  const latest = requests.findLast(({ url }) => isScreen(url));
  return latest && Response.redirect(latest.url);
}

async function keepNoSignalFiles() {
  await caches.delete(NO_SIGNAL_FILES);
  await (await caches.open(NO_SIGNAL_FILES)).addAll(staticFiles(NO_SIGNAL_PAGE));
}

function noSignal() {
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'self'" };
  return new Response(NO_SIGNAL_PAGE, { status: 503, headers });
}

addEventListener("install", (event) => event.waitUntil(keepNoSignalFiles().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  if (isScreen(event.data)) event.waitUntil(fetch(event.data).then((response) => learn(event.data, response)));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.method !== "GET") {
    // Even with no signal, when the server never hears of it.
    if (pathname === "{% url 'account_logout' %}") event.waitUntil(inTurn(() => forget()));
  } else if (isScreen(pathname)) {
    const asked = fetch(request).then(whole);
    event.waitUntil(asked.then((response) => learn(pathname, response), () => {}));
    event.respondWith(request.mode === "navigate" ? patiently(asked, () => kept(pathname)).catch(noSignal) : asked);
  } else if (pathname + search === "{{ start_url }}") {
    event.respondWith(patiently(fetch(request), latestScreen).catch(noSignal));
  } else if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(noSignal));
  } else if (pathname.startsWith("/static/") && request.referrer && isScreen(request.referrer)) {
    event.respondWith(kept(pathname).then((copy) => copy ?? fetch(request)));
  } else if (staticFiles(NO_SIGNAL_PAGE).includes(pathname)) {
    event.respondWith(fetch(request).catch(() => kept(pathname)));
  }
});
