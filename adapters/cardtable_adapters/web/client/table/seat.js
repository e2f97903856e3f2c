// One seat at the table: who sits there, their cards, stack, bet and clock.

import { h, isolated, redraw, spoken } from "../dom.js";
import { icon } from "../icons.js";
import { money, say, shortMoney } from "../words.js";
import { layCards } from "./cards.js";

/** @import {Gauge, Seat} from "../types.js" */

export class SeatView {
  cards = h("div", { class: "cards" });
  plate = h("div", { class: "plate" });
  bet = h("div", { class: "bet" });
  #face = h("div", { class: "face", "aria-hidden": "true" });
  #status = h("div", { class: "status" });
  #gauge = h("div", { class: "seat-gauge" });
  element = h("li", {}, this.#face, this.plate, this.cards, this.#gauge, this.#status, this.bet);

  /**
   * @param {Seat} seat
   * @param {{hand: number, own: boolean, asked: boolean}} state
   */
  draw(seat, { hand, own, asked }) {
    const cards = seat.cards ?? [];
    const shown = cards.some((face) => face !== "?");
    const classes = [
      "seat",
      seat.mood,
      own && "own",
      asked && "asked",
      shown && "shown",
      cards.length && "holding",
    ];
    this.element.className = classes.filter(Boolean).join(" ");
    this.element.style.setProperty("--hue", String((seat.seat * 137 + 205) % 360));
    redraw(this.#face, [seat.name, seat.bot], () =>
      seat.bot ? icon("bot") : [...seat.name][0]?.toUpperCase(),
    );
    redraw(this.plate, [seat.name, seat.stack, seat.button, asked], () => [
      h("bdi", { class: "name", title: seat.name }, seat.name),
      seat.stack !== undefined && h("bdi", { class: "stack" }, shortMoney(seat.stack)),
      seat.button &&
        h(
          "span",
          { class: "dealer", role: "img", "aria-label": say("seat.button") },
          say("seat.button_mark"),
        ),
      asked && h("span", { class: "clock" }, spoken(say("seat.to_move"))),
    ]);
    layCards(this.cards, cards, hand);
    redraw(this.#status, seat.status, () => seat.status && h("bdi", { title: seat.status }, seat.status));
    redraw(this.#gauge, seat.gauge, () => seat.gauge && gaugeBar(seat.gauge));
    redraw(this.bet, seat.bet, () => !!seat.bet && chips(seat.bet));
  }
}

/** @param {number} amount */
function chips(amount) {
  const label = say("seat.bet", { amount: money(amount) });
  return h(
    "span",
    { class: "chips", role: "img", "aria-label": label },
    chip(amount),
    isolated(shortMoney(amount)),
  );
}

/** Its colour goes by the size of the amount. @param {number} amount */
export const chip = (amount) =>
  h("i", { class: `chip size-${[5, 25, 100, 500].filter((step) => amount >= step).length}` });

/** @param {Gauge} gauge */
export function gaugeBar(gauge) {
  const bar = h(
    "div",
    {
      class: "gauge",
      role: "meter",
      "aria-label": gauge.label,
      "aria-valuemin": 0,
      "aria-valuemax": gauge.most,
    },
    h("bdi", {}, gauge.label),
    h("b", {}),
  );
  setGauge(bar, gauge.value);
  return bar;
}

/**
 * @param {HTMLElement} bar
 * @param {number} value
 */
export function setGauge(bar, value) {
  const share = Math.max(0, value) / Number(bar.getAttribute("aria-valuemax"));
  bar.setAttribute("aria-valuenow", String(value));
  bar.style.setProperty("--share", String(share));
  bar.dataset.level = share > 0.5 ? "high" : share > 0.2 ? "middle" : "low";
  bar.lastElementChild?.replaceChildren(String(value));
}
