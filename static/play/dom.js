// Short ways to reach and change the play screen.
"use strict";

const byId = (id) => document.getElementById(id);
const minus = (number) => String(number).replace("-", "−");
const plusOrMinus = (number) => (number > 0 ? `+${number}` : minus(number));
const say = (id, text) => Object.assign(byId(id), { textContent: text ?? "", hidden: !text });
const show = (id, visible) => byId(id)?.toggleAttribute("hidden", !visible);
