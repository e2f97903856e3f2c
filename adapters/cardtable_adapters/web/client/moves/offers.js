// The moves of the player whose turn it is.

import { button, form, h } from "../dom.js";
import { confirmFirst } from "../sheets.js";
import { drawLines } from "../table/lines.js";
import { say } from "../words.js";
import { amountControls } from "./amounts.js";
import { openPicker } from "./picker.js";

/** @import {Offer, Table, You} from "../types.js" */

/**
 * @param {Table} table
 * @param {You} you
 * @param {(command: string) => void} move
 */
export function drawOffers(table, you, move) {
  const { offers = [], picker, banter } = you;
  /** @param {Offer} offer */
  const play = ({ confirm, label, command }) => {
    if (confirm) confirmFirst(say("sure.move"), label, () => move(command)).classList.add("for-this-turn");
    else move(command);
  };
  const asButton = (/** @type {Offer} */ offer) =>
    button(offer.label, () => play(offer), `move ${toneOf(offer)}`);
  // After its first line, a question mostly repeats what is on the table.
  const asked = picker || table.pitch ? table.question : table.question.slice(0, 1);
  const question = h("div", { class: "question", tabindex: 0 }, drawLines(asked));

  if (picker) {
    const choose = button(say("picker.open"), () => openPicker(picker, move), "primary");
    const whole = offers.filter((offer) => !offer.command.startsWith("ask "));
    return [
      question,
      h(
        "div",
        { class: "row" },
        whole.map((offer) => asButton({ ...offer, tone: "plain" })),
        choose,
      ),
    ];
  }
  const range = offers.find((offer) => offer.amounts)?.amounts;
  // Fold stands first, where players of other apps expect it.
  const sorted = offers.toSorted(
    (one, other) => Number(other.command === "fold") - Number(one.command === "fold"),
  );
  if (!range)
    return [
      banter ? banterForm(banter, move) : question,
      h("div", { class: "row wrap" }, sorted.map(asButton)),
    ];

  const sizes = sorted.filter((offer) => offer.command.startsWith(`${range.command} `));
  const allIn = sorted.find((offer) => offer.command === "allin");
  const plain = sorted.filter((offer) => offer !== allIn && !sizes.includes(offer));
  const { shortcuts, slider, submit } = amountControls(range, sizes, allIn, play);
  return [
    h("div", { class: "row lesser" }, shortcuts, plain.slice(2).map(asButton)),
    slider,
    h("div", { class: "row" }, plain.slice(0, 2).map(asButton), submit),
  ];
}

/** @param {Offer} offer */
function toneOf({ command, tone = "plain" }) {
  return command === "fold" ? "fold" : tone === "plain" ? "" : tone;
}

/**
 * @param {string} command
 * @param {(command: string) => void} move
 */
function banterForm(command, move) {
  const label = say("turn.banter");
  const words = h("input", {
    required: true,
    maxlength: 300,
    dir: "auto",
    "aria-label": label,
    placeholder: label,
  });
  return form(
    () => move(`${command} ${words.value}`),
    "row",
    words,
    h("button", { class: "button primary" }, say("send")),
  );
}
