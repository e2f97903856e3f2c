// The lobby's options, which the host may change, and what each player may add to the game.

import { form, h, redraw, select } from "../dom.js";
import { openSheet } from "../sheets.js";
import { say } from "../words.js";

/** @import {Option, Send, Table, You} from "../types.js" */

/** @type {HTMLElement | undefined} */
let list;

/**
 * @param {Table} table
 * @param {You} you
 * @param {Send} send
 */
export function openOptions(table, you, send) {
  list = h("div", { class: "options" });
  const own = ["join", "luck"].filter((command) => you.can.includes(`${command} …`));
  openSheet(say("options.title"), [
    ...own.map((command) => wordsFor(command, send)),
    !you.host && h("p", {}, say("options.host_only")),
    list,
  ]).classList.add("for-this-turn");
  refreshOptions(table, you, send);
}

/**
 * Shows what the table now has, which after a refusal is not what was typed.
 * @param {Table} table
 * @param {You} you
 * @param {Send} send
 */
export function refreshOptions({ options = [] }, you, send) {
  if (!list?.isConnected) return;
  redraw(list, [options.map(({ name }) => name), you.host], () =>
    options.map((option) => drawOption(option, you.host, send)),
  );
  for (const { name, value } of options) {
    const control = /** @type {HTMLInputElement} */ (list.querySelector(`[name="${CSS.escape(name)}"]`));
    if (control !== document.activeElement) control.value = value;
  }
}

/**
 * @param {Option} option
 * @param {boolean} editable
 * @param {Send} send
 */
function drawOption({ name, label, value, choices }, editable, send) {
  const set = (/** @type {string} */ chosen) => send(`set ${name}=${chosen.trim()}`);
  const control = choices.length
    ? select(label, choices, value, set)
    : h("input", {
        value,
        dir: "ltr",
        placeholder: say("options.usual"),
        onchange: (event) => set(event.target.value),
      });
  control.name = name;
  control.disabled = !editable;
  return h("label", {}, h("span", {}, label), control);
}

/**
 * @param {string} command
 * @param {Send} send
 */
function wordsFor(command, send) {
  const words = h("input", { required: true, maxlength: 60, dir: "auto", autocomplete: "off" });
  const label = h("label", { class: "field" }, h("span", {}, say(`options.${command}`)), words);
  const submit = () => {
    send(`${command} ${words.value}`);
    words.value = "";
  };
  return form(submit, "own-words", label, h("button", { class: "button" }, say("send")));
}
