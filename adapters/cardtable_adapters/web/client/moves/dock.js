// The foot of the page, which holds whatever the viewer can do now.

import { button, form, h, redraw, tickBox } from "../dom.js";
import { gameChooser, nameField } from "../front.js";
import { closeSheet, ignoreStrayTaps, openSheet } from "../sheets.js";
import { drawLines } from "../table/lines.js";
import { invite, labelOf } from "../table/menu.js";
import { say } from "../words.js";
import { drawOffers } from "./offers.js";
import { openOptions, refreshOptions } from "./options.js";

/** @import {Offer, Send, Table, Welcome, You} from "../types.js" */

/** By the table's status, the commands that get a button. The first that the viewer can use stands out. */
const NEXT_STEPS = {
  none: [],
  lobby: ["join", "start", "addbot"],
  playing: ["resume", "back", "join"],
  over: ["again", "top", "proof"],
};

export class Dock {
  timeLeft = h("span", { class: "time-left", role: "timer" });
  #state = h("div", { class: "state", role: "status" });
  #extras = h("div", { class: "extras" });
  #controls = h("div", { class: "controls" });
  element = h(
    "section",
    { class: "dock", "aria-label": say("turn.moves") },
    h("div", { class: "state-row" }, this.#state, this.#extras, this.timeLeft),
    this.#controls,
  );

  /**
   * @param {Welcome} welcome
   * @param {Send} send
   * @param {((name: string) => void) | null} joinAsGuest Null at a chat's table, which takes no guests.
   */
  constructor(welcome, send, joinAsGuest) {
    this.welcome = welcome;
    this.send = send;
    this.joinAsGuest = joinAsGuest;
  }

  /** While a command is on its way, a second tap does nothing. @param {boolean} busy */
  setBusy(busy) {
    this.#controls.classList.toggle("busy", busy);
    this.#controls.setAttribute("aria-busy", String(busy));
    // A box stays ticked only if the table has taken the move.
    for (const box of busy ? [] : this.#controls.querySelectorAll("input")) box.checked = box.defaultChecked;
  }

  /** Clears the moves while the page lingers over what has happened. @param {string} remark */
  rest(remark) {
    redraw(this.#controls, null, () => null);
    redraw(this.#state, remark, () => h("span", {}, remark));
  }

  /**
   * @param {Table} table
   * @param {You} you
   * @param {Offer[] | undefined} extras Those that are there stay, unless others are given.
   */
  draw(table, you, extras) {
    const asked = you.seat !== null && table.asked.includes(you.seat);
    const waitingFor = table.scene.seats
      .filter(({ seat }) => table.asked.includes(seat))
      .map(({ name }) => name);
    redraw(this.#state, [asked, you.best, you.hand, waitingFor, table.status], () => [
      asked && h("b", {}, say("turn.yours")),
      !asked && waitingFor.length === 1 && h("span", {}, say("turn.waiting", { name: waitingFor[0] })),
      you.best && h("bdi", { class: "best" }, you.best),
      you.hand && h("span", { class: "own-hand" }, drawLines(you.hand.slice(0, 1))),
    ]);
    if (extras) this.#extras.replaceChildren(...extras.map((offer) => this.#extra(offer)));
    const facts = you.offers?.length
      ? [table.turn, you.offers]
      : [
          table.status,
          termsOf(table),
          you.advance,
          you.can,
          isBroke(table, you),
          !table.asked.length && table.question,
        ];
    const hadFocus = this.#controls.contains(document.activeElement);
    if (redraw(this.#controls, facts, () => this.#drawControls(table, you))) {
      ignoreStrayTaps(this.#controls);
      // Focus goes to the group and not to a move, which a stray key would play.
      this.#controls.tabIndex = -1;
      if (hadFocus) this.#controls.focus({ preventScroll: true });
    }
    this.table = table;
    refreshOptions(table, you, this.send);
  }

  /** @param {Offer} offer */
  #extra(offer) {
    const press = () => {
      element.remove();
      this.send(offer.command);
    };
    const element = button(offer.label, press, "small");
    return element;
  }

  /**
   * @param {Table} table
   * @param {You} you
   */
  #drawControls(table, you) {
    if (you.offers?.length) return drawOffers(table, you, (command) => this.#move(command, table.turn));
    if (!you.can.length) return this.#drawForStranger(table);
    const steps = NEXT_STEPS[table.status].filter((command) => you.can.includes(command));
    if (isBroke(table, you) && you.can.includes("rebuy")) steps.unshift("rebuy");
    const buttons = steps.map((command) => button(labelOf(command), () => this.send(command)));
    // Someone alone in a lobby came to play with friends.
    if (table.status === "lobby" && this.joinAsGuest)
      buttons.splice(steps[0] === "addbot" ? 0 : 1, 0, button(say("invite.title"), invite));
    const [first, ...others] = buttons;
    first?.classList.add("primary");
    if (table.status === "lobby") {
      others.push(...(you.lobby ?? []).map(({ label, command }) => button(label, () => this.send(command))));
      others.push(button(say("options.title"), () => openOptions(this.table ?? table, you, this.send)));
    }
    if (you.can.includes("new")) others.push(button(say("command.new"), () => this.#chooseGame()));
    const advance = you.advance?.map(({ label, chosen, command }) =>
      tickBox(label, !!chosen, () => this.send(command, { turn: this.table?.turn })),
    );
    return [
      termsOf(table) && h("p", { class: "question" }, termsOf(table)),
      table.status === "playing" &&
        !table.asked.length &&
        h("div", { class: "question" }, drawLines(table.question)),
      !!advance?.length && h("fieldset", { class: "row" }, h("legend", {}, say("turn.advance")), advance),
      others.length > 0 && h("div", { class: "row lesser wrap" }, others),
      first && h("div", { class: "row" }, first),
    ];
  }

  /** @param {Table} table */
  #drawForStranger(table) {
    const join = this.joinAsGuest;
    if (!join) return h("p", { class: "question" }, say("turn.watching"));
    const name = nameField(this.welcome.name);
    const label =
      table.status === "lobby" || table.status === "playing" ? labelOf("join") : say("invite.come_in");
    return [
      h("p", { class: "question" }, `${say("invite.welcome")} ${termsOf(table)}`),
      form(() => join(name.value), "row", name, h("button", { class: "button primary" }, label)),
    ];
  }

  /**
   * @param {string} command
   * @param {number} turn
   */
  #move(command, turn) {
    if (!this.#controls.classList.contains("busy")) this.send(command, { turn });
  }

  #chooseGame() {
    const open = (/** @type {string[]} */ commands) => {
      closeSheet();
      for (const command of commands) this.send(command, { game: "" });
    };
    openSheet(say("command.new"), gameChooser(this.welcome.games, open));
  }
}

/** @param {Table} table */
const termsOf = (table) => (table.status === "lobby" ? table.scene.heading : "");

/**
 * @param {Table} table
 * @param {You} you
 */
function isBroke(table, you) {
  return table.scene.seats.some(({ seat, stack, cards }) => seat === you.seat && stack === 0 && !cards);
}
