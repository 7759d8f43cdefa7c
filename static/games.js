// At the check-in desk: once someone found by searching is checked in, the next name typed
// replaces theirs.
"use strict";

document.addEventListener("htmx:afterRequest", (event) => {
  const search = document.getElementById("name");
  const checkedIn = event.detail.successful && event.detail.xhr.status === 200 && event.target.matches(".guest:not(.here)");
  if (!checkedIn || !search.value) return;
  search.focus({ preventScroll: true });
  search.select();
});
