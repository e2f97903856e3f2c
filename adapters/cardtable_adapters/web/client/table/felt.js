// The table itself: the seats round it, and the cards and pots in its middle.

import { h, isolated, redraw } from "../dom.js";
import { money, say } from "../words.js";
import { layCards } from "./cards.js";
import { places } from "./places.js";
import { chip, SeatView } from "./seat.js";

/** @import {Scene, Seat, You} from "../types.js" */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Felt {
  /** For what is not a hand: the lobby's pitch, a pause, the results. */
  notice = h("div", { class: "notice" });
  #list = h("ol", { class: "seats", "aria-label": say("felt.seats") });
  #pots = h("div", { class: "pots" });
  #board = h("div", { class: "cards", role: "group", "aria-label": say("felt.board") });
  #places = h("div", { class: "card-places" });
  #middle = h(
    "div",
    { class: "middle" },
    this.#pots,
    h("div", { class: "board" }, this.#places, this.#board),
  );
  #table = h("div", { class: "table" }, h("div", { class: "cloth" }), this.#middle, this.#list, this.notice);
  element = h("section", { class: "felt", "aria-label": say("felt.label") }, this.#table);
  /** @type {Map<number, SeatView>} */
  #views = new Map();
  /** In order, from the bottom. @type {Seat[]} */
  seats = [];

  constructor() {
    new ResizeObserver(() => this.#arrange()).observe(this.element);
  }

  /**
   * @param {Scene} scene
   * @param {{hand: number, asked: number[], you?: You}} state
   */
  draw(scene, { hand, asked, you }) {
    const before = new Map(this.seats.map((seat) => [seat.seat, seat]));
    const sorted = scene.seats.toSorted((one, other) => one.seat - other.seat);
    const first = Math.max(
      0,
      sorted.findIndex((seat) => seat.seat === you?.seat),
    );
    this.seats = [...sorted.slice(first), ...sorted.slice(0, first)];
    this.#keepViews();
    for (const seat of this.seats) {
      const [view, was, own] = [this.#view(seat), before.get(seat.seat), seat.seat === you?.seat];
      if (was?.bet && !seat.bet) this.#slideChips(view.bet, this.#pots, was.bet);
      if (was && was.mood !== "winner" && seat.mood === "winner")
        this.#slideChips(this.#pots, view.plate, 100, 5);
      view.draw(own ? withOwnCards(seat, you) : seat, { hand, own, asked: asked.includes(seat.seat) });
    }
    layCards(this.#board, scene.cards, hand);
    redraw(this.#places, scene.board_size, () => Array.from({ length: scene.board_size }, () => h("i")));
    redraw(this.#pots, [scene.pots, scene.caption], () => drawPots(scene));
    this.#arrange();
  }

  /**
   * Shows talk at its seat for a moment. A screen reader has it from the account.
   * @param {number} seat
   * @param {string} words
   */
  speak(seat, words) {
    const { element } = this.#views.get(seat) ?? {};
    const bubble = h("div", { class: "bubble", "aria-hidden": "true" }, isolated(words));
    element?.querySelector(".bubble")?.remove();
    element?.append(bubble);
    setTimeout(() => bubble.remove(), Math.min(6000, 2500 + 50 * words.length));
  }

  /** @param {Seat} seat */
  #view(seat) {
    return /** @type {SeatView} */ (this.#views.get(seat.seat));
  }

  #keepViews() {
    const numbers = this.seats.map((seat) => seat.seat);
    if (numbers.join() === [...this.#views.keys()].join()) return;
    this.#views = new Map(numbers.map((number) => [number, this.#views.get(number) ?? new SeatView()]));
    this.#list.replaceChildren(...[...this.#views.values()].map((view) => view.element));
  }

  #arrange() {
    const wide = this.element.clientWidth > 1.3 * this.element.clientHeight;
    this.element.classList.toggle("wide", wide);

    const spots = places(this.seats.length, wide);
    this.seats.forEach((seat, position) => {
      const { element } = this.#view(seat);
      element.dataset.side = String(spots[position].side);
      for (const [name, value] of Object.entries(spots[position])) {
        element.style.setProperty(`--${name}`, String(value));
      }
    });
  }

  /**
   * @param {Element} from
   * @param {Element} to
   * @param {number} amount
   */
  #slideChips(from, to, amount, count = 1) {
    if (stillness.matches || document.hidden) return;
    const table = this.#table.getBoundingClientRect();
    const path = [from, to].map((end) => {
      const { x, y, width, height } = end.getBoundingClientRect();
      return { translate: `${x + width / 2 - table.x}px ${y + height / 2 - table.y}px` };
    });
    for (let number = 0; number < count; number++) {
      const moving = h("span", { class: "moving" }, chip(amount));
      this.#table.append(moving);
      const timing = {
        duration: 450,
        delay: 70 * number,
        easing: "ease-in-out",
        fill: /** @type {const} */ ("both"),
      };
      moving.animate(path, timing).onfinish = () => moving.remove();
    }
  }
}

/**
 * @param {Seat} seat
 * @param {You | undefined} you
 */
function withOwnCards(seat, you) {
  const hidden = !seat.cards?.length || seat.cards.includes("?");
  return { ...seat, cards: hidden && you?.cards?.length ? you.cards : seat.cards };
}

/** @param {Scene} scene */
function drawPots({ pots, caption }) {
  const total = pots.reduce((sum, pot) => sum + pot, 0);
  if (!total) return caption && h("div", { class: "pot" }, isolated(caption));
  const parts = pots.map((pot, place) =>
    h("span", {}, say(place ? "felt.side_pot" : "felt.main_pot", { amount: money(pot) })),
  );
  return [
    h("div", { class: "pot" }, chip(total), h("span", {}, say("felt.pot", { amount: money(total) }))),
    pots.length > 1 && h("div", { class: "side-pots" }, parts),
  ];
}
