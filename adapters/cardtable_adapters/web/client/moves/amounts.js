// Choosing an amount to bet: the usual sizes, a slider and a number field.

import { button, h } from "../dom.js";
import { iconButton } from "../icons.js";
import { toast } from "../sheets.js";
import { isolate, money, say } from "../words.js";

/** @import {Amounts, Offer} from "../types.js" */

const NOTCHES = 100;

/**
 * @param {Amounts} range
 * @param {Offer[]} sizes
 * @param {Offer | undefined} allIn
 * @param {(offer: Offer) => void} play
 */
export function amountControls(range, sizes, allIn, play) {
  const { least, most } = range;
  const step = roundStep(range);
  let amount = least;
  const within = (/** @type {number} */ value) => Math.max(least, Math.min(most, value));
  // Small bets are the common ones, so they get most of the slider's length.
  const amountAt = (/** @type {number} */ notch) =>
    notch % NOTCHES
      ? within(Math.round((least + (most - least) * (notch / NOTCHES) ** 2) / step) * step)
      : notch
        ? most
        : least;
  const notchAt = (/** @type {number} */ value) =>
    NOTCHES * Math.sqrt((within(value) - least) / (most - least || 1));
  const offer = () =>
    allIn && amount === most
      ? allIn
      : {
          label: range.label.replace("{amount}", isolate(money(amount))),
          command: `${range.command} ${amount}`,
        };

  const label = say("amount.label");
  const slider = h("input", { type: "range", min: 0, max: NOTCHES, "aria-label": label });
  const field = h("input", {
    class: "amount",
    inputmode: "numeric",
    dir: "ltr",
    autocomplete: "off",
    "aria-label": label,
  });
  const confirm = () => {
    if (amount === within(amount)) play(offer());
    else toast(say("amount.range", { least: money(least), most: money(most) }));
  };
  const submit = button("", confirm, "move primary raise");

  /**
   * @param {number} value
   * @param {HTMLInputElement} [source] The control that is in the player's hand, which is left as it is.
   */
  function set(value, source) {
    amount = value;
    const legal = amount === within(amount);
    if (source !== field) field.value = String(amount);
    if (source !== slider) slider.value = String(notchAt(amount || least));
    slider.style.setProperty("--share", String(Number(slider.value) / NOTCHES));
    slider.setAttribute("aria-valuetext", money(within(amount || least)));
    field.setAttribute("aria-invalid", String(!legal));
    submit.textContent = legal
      ? offer().label
      : say("amount.between", { least: money(least), most: money(most) });
  }

  slider.addEventListener("input", () => set(amountAt(Number(slider.value)), slider));
  field.addEventListener("input", () => set(wholeNumber(field.value), field));
  field.addEventListener("focus", () => field.select());
  field.addEventListener("keydown", (event) => event.key === "Enter" && confirm());
  set(least);

  const shortcuts = sizes.map((size) =>
    button(
      size.amounts ? say("amount.least") : size.label,
      () => set(Number(size.command.split(" ")[1])),
      "size",
    ),
  );
  if (allIn) shortcuts.push(button(allIn.label, () => play(allIn), "size all-in"));
  const nudge = (/** @type {1 | -1} */ way) => () =>
    set(within(way * (Math.floor((way * (amount || least)) / step) + 1) * step));
  const row = h(
    "div",
    { class: "slider" },
    iconButton("minus", say("amount.less"), nudge(-1)),
    slider,
    iconButton("plus", say("amount.more"), nudge(1)),
    field,
  );
  return { shortcuts, slider: row, submit };
}

/** The slider and its buttons move by round sums. The field takes any. @param {Amounts} range */
function roundStep({ least, most, step }) {
  const limit = Math.min(least, most - least) / 4;
  const power = 10 ** Math.floor(Math.log10(limit));
  return [5, 2.5, 1].map((each) => each * power).find((size) => size <= limit && size % step === 0) || step;
}

/** Digits of any keyboard, and nothing else: "10.50" is never taken for an amount. @param {string} text */
function wholeNumber(text) {
  const digits = text.trim().replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
  return /^\d{1,15}$/.test(digits) ? Number(digits) : Number.NaN;
}
