// Whatever appears over the page: sheets, questions and passing notes.

import { button, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { Refused } from "./server.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */

/**
 * Opens a sheet in place of any other.
 * @param {string} title
 * @param {Child | Child[]} body
 * @param {Child | Child[]} [footer]
 */
export function openSheet(title, body, footer) {
  closeSheet();
  const sheet = h(
    "dialog",
    { class: "sheet", "aria-label": title, onclose: () => sheet.remove() },
    h("div", { class: "sheet-head" }, h("h2", {}, title), iconButton("close", say("close"), closeSheet)),
    body && h("div", { class: "sheet-body", tabindex: 0, autofocus: true }, body),
    footer && h("div", { class: "sheet-foot" }, footer),
  );
  sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

export function closeSheet() {
  for (const sheet of document.querySelectorAll("dialog")) {
    sheet.close();
    sheet.remove();
  }
}

/**
 * Asks once more before something that cannot be undone.
 * @param {string} question
 * @param {string} label
 * @param {() => void} act
 */
export function confirmFirst(question, label, act) {
  const agree = () => {
    closeSheet();
    act();
  };
  const sheet = openSheet(say("sure.title"), h("p", {}, question), [
    button(say("cancel"), closeSheet),
    button(label, agree, "danger"),
  ]);
  ignoreStrayTaps(sheet);
  return sheet;
}

/** A finger already on its way must not press what has just appeared under it. @param {HTMLElement} element */
export function ignoreStrayTaps(element) {
  element.classList.add("settling");
  setTimeout(() => element.classList.remove("settling"), 350);
}

/** @param {Child | Child[]} words */
export function toast(words) {
  document.querySelector(".toast")?.remove();
  const note = h("div", { class: "toast", role: "alert", onclick: () => note.remove() }, words);
  (document.querySelector("dialog") ?? document.body).append(note);
  setTimeout(() => note.remove(), 3000 + 40 * (note.textContent?.length ?? 0));
}

/** Runs a request, and shows why if the server refuses it. @param {() => Promise<unknown>} request */
export async function showingRefusals(request) {
  try {
    await request();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    toast(say(`refused.${error.message}`));
  }
}
