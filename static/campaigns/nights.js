// The check-in desk, where one name follows another.
"use strict";

// Keep the first match in sight: above a phone's keyboard, and out from under the search box.
document.addEventListener("input", (event) => {
  const bar = event.target.closest(".door-bar");
  if (!bar) return;
  const top = document.getElementById("guests").offsetTop - bar.offsetHeight;
  if (scrollY > top || matchMedia("(max-width: 40rem)").matches) scrollTo(0, top);
});

// Once someone found by searching is checked in, the next name typed replaces theirs.
document.addEventListener("change-saved", (event) => {
  const search = document.getElementById("name");
  const checkedIn = !event.detail.isLate && event.target.matches(".guest:not(.here)");
  if (!checkedIn || !search.value) return;
  search.focus({ preventScroll: true });
  search.select();
});
