// The roster's selection. The tab remembers it, so it outlasts a poll, a filter, a sort and paging.
"use strict";

{
  const storedAs = `selection:${document.body.dataset.user}:${location.pathname}`;
  const bar = document.getElementById("selection");
  const boxes = () => [...document.querySelectorAll("[form=selection][type=checkbox]")];
  const selected = new Set();

  // A browser may refuse storage. The selection then lasts for as long as the page does.
  const withStorage = (use) => {
    try {
      use(sessionStorage);
    } catch {}
  };

  const show = () => {
    for (const box of boxes()) box.checked = box.defaultChecked = selected.has(box.value);
    const elsewhere = selected.size - boxes().filter((box) => box.checked).length;
    const words = `${selected.size} selected${elsewhere ? `, ${elsewhere} not shown` : ""}`;
    const status = bar.querySelector("[role=status]");
    bar.hidden = !selected.size;
    if (status.textContent !== words) status.textContent = words;
  };

  const keep = () => {
    withStorage((storage) => storage.setItem(storedAs, JSON.stringify([...selected])));
    show();
  };

  const restore = () => {
    withStorage((storage) => {
      const ids = JSON.parse(storage.getItem(storedAs)) ?? [];
      selected.clear();
      for (const id of ids) selected.add(id);
    });
    show();
  };

  document.addEventListener("change", ({ target }) => {
    if (target.form !== bar) return;
    selected[target.checked ? "add" : "delete"](target.value);
    keep();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-select]")) for (const id of target.dataset.select.trim().split(" ")) selected.add(id);
    else if (target.matches("[data-select-none]")) selected.clear();
    else return;
    keep();
  });

  bar.addEventListener("formdata", ({ formData }) => {
    formData.delete("characters");
    for (const id of selected) formData.append("characters", id);
  });

  document.addEventListener("htmx:afterSettle", show);
  addEventListener("pageshow", restore);
  restore();
}
