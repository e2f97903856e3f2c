// Shows the table's answer to a command: a passing note, or a sheet with its buttons and file.

import { button, h } from "../dom.js";
import { closeSheet, openSheet, toast } from "../sheets.js";
import { say } from "../words.js";
import { card } from "./cards.js";
import { drawLines } from "./lines.js";

/** @import {Answer, Row, Send} from "../types.js" */

/**
 * @param {Answer} answer
 * @param {string} title
 * @param {Send} send
 */
export function showAnswer(answer, title, send) {
  const lines = drawLines(answer.lines);
  if (answer.brief && !answer.buttons.length) {
    if (lines.length) toast(lines);
    return null;
  }
  const buttons = answer.buttons.map(({ label, command, turn, game, tone }) => {
    const press = () => {
      closeSheet();
      // In a chat this brings back the buttons of the turn, which the page has never hidden.
      if (command !== "ask") send(command, { turn, game });
    };
    return button(label, press, tone);
  });
  const body = answer.rows ? answer.rows.map(drawRow) : lines;
  const footer = [...buttons, answer.file && download(answer.file)].filter(Boolean);
  return openSheet(title, body, footer.length ? footer : null);
}

/** @param {Row} row */
function drawRow({ label, cards, note, spare }) {
  const example = cards.map(card);
  for (const unused of example.slice(cards.length - spare)) unused.classList.add("spare");
  const words = h("div", {}, h("b", {}, label), h("small", {}, note));
  return h("div", { class: "chart-row" }, words, h("div", { class: "cards" }, example));
}

/** @param {NonNullable<Answer["file"]>} file */
function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  return h("a", { class: "button primary", href, download: name }, say("download"));
}
