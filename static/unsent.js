// A whole-page form outlives the sign-in that it was begun under.
"use strict";

const SIGN_IN_PAGES = "/accounts/";

function plainFields(form) {
  return [...form.querySelectorAll("textarea, select, input:not([type=hidden], [type=password], [type=file])")];
}

const fieldKey = (field) => (/checkbox|radio/.test(field.type) ? `${field.name}=${field.value}` : field.name);

document.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  const token = form.elements.csrfmiddlewaretoken;
  if (defaultPrevented || !token) return;
  token.value = csrfToken() ?? token.value;
  if (!form.closest("main") || location.pathname.startsWith(SIGN_IN_PAGES)) return;
  const fields = plainFields(form).map((field) => [fieldKey(field), { value: field.value, checked: field.checked }]);
  sessionStorage.unsent = JSON.stringify({ path: location.pathname, fields });
});

// If sending it led to the sign-in page, and signing in leads back here, fill it in again.
if (sessionStorage.unsent && !location.pathname.startsWith(SIGN_IN_PAGES)) {
  const { path, fields } = JSON.parse(sessionStorage.unsent);
  delete sessionStorage.unsent;
  const form = document.querySelector("main form[method=post]");
  if (form && path === location.pathname && document.referrer.startsWith(location.origin + SIGN_IN_PAGES)) {
    const typed = new Map(fields);
    for (const field of plainFields(form)) Object.assign(field, typed.get(fieldKey(field)));
    form.prepend(alertOf("You had been signed out, so this is not saved yet. Check it, and send it again."));
  }
}
