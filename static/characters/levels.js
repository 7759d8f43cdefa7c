// Dots and steppers show a tap at once, and go back to what the server sent when it has answered.
"use strict";

{
  const MOVES = { ArrowLeft: -1, ArrowRight: 1 };

  function showWaitingTaps() {
    const waiting = new Map(outbox.changes.filter((change) => change.path === location.pathname).map((change) => [change.formName, change]));
    for (const form of document.querySelectorAll(".line.ahead")) if (!waiting.has(form.id)) show(form, null);
    for (const change of waiting.values()) if (formOf(change)?.matches(".line")) show(formOf(change), change);
  }

  function show(form, change) {
    form.classList.toggle("ahead", Boolean(change));
    const [rating, total] = [form.querySelector(".rating"), form.querySelector(".total")];
    const level = Number(new Map(change?.fields).get("level") ?? rating?.dataset.level);
    form.querySelectorAll(".dot").forEach((dot, index) => {
      dot.classList.toggle("on", index < level);
      // The first dot empties the row only while it is the one dot showing.
      if (dot.matches(".empties")) dot.value = change ? 1 : 0;
    });
    if (!total) return;
    total.dataset.served ??= total.textContent;
    total.textContent = document.getElementById(change?.button)?.dataset.total ?? total.dataset.served;
  }

  document.addEventListener("outbox-changed", showWaitingTaps);

  // The dots are one stop for the Tab key. Arrows move among them, and Enter sets the level.
  document.addEventListener("keydown", (event) => {
    const dots = [...event.target.closest(".rating")?.children ?? []];
    const next = dots[dots.indexOf(event.target) + MOVES[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}
