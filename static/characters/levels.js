// Dots and steppers show a tap at once, and go back to what the server sent when it has answered.
"use strict";

{
  const MOVES = { ArrowLeft: -1, ArrowRight: 1 };
  const SECOND_TAP_MS = 1200;
  const SAME_SPOT_PX = 20;
  let lastPress = {};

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

  // Add turns into dots or Remove, which a second tap on the same spot must not press.
  document.addEventListener("click", ({ target, clientX: x, clientY: y, detail, timeStamp: at }) => {
    const button = target.closest(".row button.button:not([data-repeats])");
    if (detail && button) lastPress = { id: button.id, formId: button.form.id, x, y, at };
  });

  document.addEventListener("click", (event) => {
    const control = event.target.closest(".row button");
    const isSameSpot = Math.hypot(event.clientX - lastPress.x, event.clientY - lastPress.y) < SAME_SPOT_PX;
    if (control?.form.id === lastPress.formId && control?.id !== lastPress.id && isSameSpot && event.timeStamp - lastPress.at < SECOND_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  // A row whose button has gone takes the focus, and passes it to the control that came instead.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".row")) target.querySelector(".dot:not([tabindex]), .button")?.focus({ preventScroll: true });
  });

  // The dots are one stop for the Tab key. Arrows move among them, and Enter sets the level.
  document.addEventListener("keydown", (event) => {
    const dots = [...event.target.closest(".rating")?.children ?? []];
    const next = dots[dots.indexOf(event.target) + MOVES[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}
