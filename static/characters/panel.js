// The panel: a picker, or one entry and its rule. The address's query says what is open, so Back
// closes it, and a reload or a poll finds it as it is.
"use strict";

{
  const OPENS = ["add", "q", "entry"];
  const PARAMETERS = [...OPENS, "topic", "afford", "attribute"];
  const TYPING_MS = 40;
  const panel = document.getElementById("panel");
  const coversThePage = matchMedia("(max-width: 63.99rem)");
  let openerId = null;
  let typing = null;
  let afterLoading = () => {};
  // A tap that crosses a load is answered for the rows that were showing before it.
  let mayBeBehind = false;

  const isLoading = () => panel.matches("[aria-busy]");
  const isAskedFor = () => OPENS.some((name) => new URLSearchParams(location.search).get(name));

  function addressWith(values) {
    const url = new URL(location);
    for (const [name, value] of values) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    return url;
  }

  const closedAddress = () => addressWith(PARAMETERS.map((name) => [name, ""]));
  const depth = () => history.state?.panelDepth ?? 0;

  function shieldThePage() {
    for (const part of document.querySelectorAll("[data-behind-panel], .colophon")) part.inert = panel.open && coversThePage.matches;
  }

  function followAddress() {
    const { scrolled, focusedId } = history.state ?? {};
    panel.open = isAskedFor();
    shieldThePage();
    if (!panel.open) {
      htmx.trigger(panel, "htmx:abort");
      panel.replaceChildren();
      notices.placeAll();
      return document.getElementById(openerId)?.focus({ preventScroll: true });
    }
    return load(document.getElementById("panel-loader"), "load-panel", () => {
      panel.querySelector(".scrolls")?.scrollTo(0, scrolled ?? 0);
      // On a phone, focus in the search box would cover the suggestions with the keyboard.
      const first = [focusedId, coversThePage.matches ? "" : "q", "panel-title"].map((id) => document.getElementById(id));
      first.find((each) => panel.contains(each))?.focus({ preventScroll: true });
    });
  }

  function load(loader, trigger, then) {
    mayBeBehind ||= outbox.changes.length > 0;
    afterLoading = then;
    htmx.trigger(loader, trigger);
    panel.setAttribute("aria-busy", "true");
  }

  function refine(values, then = () => {}) {
    history.replaceState(history.state, "", addressWith(values));
    load(document.getElementById("filters"), "refine", then);
  }

  function openFrom(link) {
    notices.removeSettled();
    const values = [...new URL(link.href).searchParams];
    const isInside = panel.contains(link);
    const url = addressWith(isInside ? values : [...PARAMETERS.map((name) => [name, ""]), ...values]);
    if (!isInside) openerId = link.id ||= `opener-${Date.now()}`;
    if (isInside) history.replaceState({ ...history.state, scrolled: panel.querySelector(".scrolls").scrollTop, focusedId: link.id }, "");
    if (panel.open && !isInside) history.replaceState({ panelDepth: depth() }, "", url);
    else history.pushState({ panelDepth: depth() + 1 }, "", url);
    followAddress();
  }

  // A panel that came open with the page has no entry in the history to go back to.
  function goBack(steps, otherwise) {
    if (depth()) {
      addEventListener("popstate", () => steps > 1 && isAskedFor() && close(), { once: true });
      return history.go(-steps);
    }
    history.replaceState(null, "", otherwise);
    return followAddress();
  }

  function close() {
    notices.removeSettled(panel);
    goBack(Math.max(depth(), 1), closedAddress());
  }

  const leaveEntry = () => goBack(1, addressWith([["entry", ""]]));

  function catchUp() {
    if (!mayBeBehind || outbox.changes.length || isLoading()) return;
    mayBeBehind = false;
    document.getElementById("seen").value = "";
    pollForOwnChange();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-opens-panel], [data-closes-panel], [data-goes-back], [data-refines]");
    if (event.target === document.body && panel.open) close();
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.matches("[data-closes-panel]")) close();
    else if (link.matches("[data-goes-back]")) leaveEntry();
    else if (link.matches("[data-opens-panel]")) openFrom(link);
    else refine(new URL(link.href).searchParams, () => document.getElementById(link.id)?.scrollIntoView({ block: "start" }));
  });

  panel.addEventListener("input", ({ target }) => {
    if (target.form?.id !== "filters") return;
    const values = [["add", "1"], [target.name, target.type === "checkbox" && !target.checked ? "" : target.value]];
    clearTimeout(typing);
    typing = setTimeout(() => target.isConnected && refine(values), TYPING_MS);
  });

  panel.addEventListener("submit", (event) => {
    if (event.target.id !== "filters") return;
    event.preventDefault();
    // Enter puts a phone's keyboard away.
    if (coversThePage.matches) document.activeElement.blur();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !panel.open) return;
    event.preventDefault();
    close();
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, successful, xhr } }) => {
    if (!["panel-loader", "filters"].includes(requestConfig.elt.id)) return;
    panel.removeAttribute("aria-busy");
    if (successful) afterLoading();
    // Its loader stands outside it, where a notice would not be seen.
    if (!successful && xhr.readyState && requestConfig.elt.id === "panel-loader") {
      const closer = element("button", { className: "button" }, "Close");
      closer.dataset.closesPanel = "";
      panel.replaceChildren(element("header", {}, alertOf("That did not load. Check your signal and try again."), closer));
    }
    catchUp();
  });

  document.addEventListener("change-sent", () => { mayBeBehind ||= isLoading(); });
  document.addEventListener("change-saved", ({ target }) => target.matches("[data-leaves-entry]") && setTimeout(leaveEntry));
  document.addEventListener("outbox-changed", () => setTimeout(catchUp));
  document.addEventListener("htmx:afterSettle", shieldThePage);
  addEventListener("popstate", followAddress);
  coversThePage.addEventListener("change", shieldThePage);
  shieldThePage();
}
