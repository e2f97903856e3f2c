// The page of one table. It takes frames in order, and lingers over the end of a hand and over a battle.

import { Connection } from "../connection.js";
import { fill, h, redraw } from "../dom.js";
import { showNotice, switchLanguage } from "../front.js";
import { iconButton } from "../icons.js";
import { Dock } from "../moves/dock.js";
import { post } from "../server.js";
import { closeSheet, showingRefusals, toast } from "../sheets.js";
import { preferences, thisTab } from "../storage.js";
import { hasWords, say, useMoney } from "../words.js";
import { Account } from "./account.js";
import { Countdown, ring } from "./alerts.js";
import { showAnswer } from "./answers.js";
import { Felt } from "./felt.js";
import { drawLines, wordsOf } from "./lines.js";
import { invite, labelOf, openMenu } from "./menu.js";
import { drawNotice } from "./notices.js";
import { playBack } from "./playback.js";

/** @import {Entry, Frame, Scene, Send, Table, Welcome, You} from "../types.js" */

/** @type {You} */
const WATCHER = { seat: null, host: false, can: [] };
const ANSWERED_IN_PRIVATE = ["hint", "cards"];
/** Milliseconds for which the end of a hand stays on the table, with cards shown and without. */
const SHOWDOWN = 3500;
const UNCONTESTED = 1400;
/** With less time than this to move, nothing is lingered over. */
const SHORT_OF_TIME = 15_000;

export class TablePage {
  /** @type {Table | undefined} */
  #table;
  #you = WATCHER;
  /** What was said as the game ended. @type {Entry | undefined} */
  #result;
  /** @type {{frame: Frame, at: number}[]} */
  #waiting = [];
  /** By number, the commands that await an answer. @type {Map<number, string>} */
  #sent = new Map();
  #skip = () => {};
  #rungFor = -1;
  #felt = new Felt();
  #account = new Account((text) => this.#type(text));
  #heading = h("div", { class: "heading" });
  #banner = h("div", { class: "connection", role: "status" }, say("connection.opening"));

  /**
   * @param {Welcome} welcome
   * @param {string} address
   */
  constructor(welcome, address) {
    this.welcome = welcome;
    this.address = address;
    this.forGuests = address.startsWith("g");
    this.dock = new Dock(welcome, this.send, this.forGuests ? (name) => this.#joinAsGuest(name) : null);
    const bar = h(
      "header",
      { class: "bar" },
      iconButton("menu", say("menu.title"), () => this.#openMenu()),
      this.#heading,
      this.forGuests && iconButton("invite", say("invite.title"), invite),
      this.#account.opener,
    );
    const play = h(
      "main",
      {},
      this.#banner,
      this.#felt.element,
      h("div", { class: "foot" }, this.#account.ticker, this.dock.element),
    );
    this.element = h("div", { class: "page" }, bar, play, this.#account.element);
    this.#felt.element.addEventListener(
      "click",
      () => this.#felt.element.querySelector(".playback") || this.#skip(),
    );
    this.countdown = new Countdown(this.element, this.dock.timeLeft);
    fill(document.body, this.element);
    this.connection = new Connection(
      () => ({
        address,
        language: welcome.language,
        chooses_language: !!thisTab.get("chose_language"),
        token: this.forGuests ? "" : thisTab.get("token"),
      }),
      (frame) => this.#receive(frame),
      () => this.#banner.replaceChildren(say("connection.lost")),
    );
    for (const command of thisTab.get(`opening ${address}`).split("\n").filter(Boolean)) this.send(command);
    thisTab.set(`opening ${address}`, "");
  }

  /** @type {Send} */
  send = (command, where = {}) => {
    const number = this.connection.send("command", command, { game: this.#table?.tag, ...where });
    this.#sent.set(number, command);
    this.dock.setBusy(true);
  };

  close() {
    this.connection.end();
    this.countdown.run(null);
    this.#waiting.length = 0;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.closed) {
      this.close();
      showNotice(frame.closed);
      return;
    }
    if (frame.done) this.#answered(frame);
    if (frame.past && frame.you) thisTab.set("chose_language", "");
    if (frame.language && frame.language in this.welcome.languages) switchLanguage(frame.language);
    if (!frame.table) return;
    this.#banner.replaceChildren();
    if (this.#waiting.push({ frame, at: performance.now() }) === 1) this.#workThrough();
    else if (this.#mustHurry()) this.#skip();
  }

  /** @param {Frame} frame */
  #answered({ done = 0, dropped, answer, whispers }) {
    const command = this.#sent.get(done) ?? "";
    this.#sent.delete(done);
    this.dock.setBusy(this.#sent.size > 0);
    if (dropped && dropped !== "repeat") toast(say(`refused.${dropped}`));

    if (whispers && ANSWERED_IN_PRIVATE.includes(command))
      answer ??= { lines: whispers, buttons: [], brief: false };
    if (!answer) return;
    const title = hasWords(`command.${command.replace(" ", "_")}`)
      ? labelOf(command)
      : (this.#table?.title ?? "");
    const sheet = showAnswer(answer, title || say("front.title"), this.send);
    if (answer.buttons.some((each) => typeof each.turn === "number")) sheet?.classList.add("for-this-turn");
  }

  async #workThrough() {
    while (this.#waiting.length) {
      const { frame, at } = this.#waiting[0];
      useMoney(frame.table?.money ?? "");
      for (const entry of frame.past ?? []) this.#note(entry);
      for (const entry of frame.news ?? []) await this.#present(entry);
      if (!this.#waiting.length) return;
      this.#draw(frame, at);
      this.#waiting.shift();
    }
  }

  /** @param {Entry} entry */
  #note(entry) {
    this.#account.add(entry);
    if (entry.result) this.#result = entry;
  }

  /** @param {Entry} entry */
  async #present(entry) {
    const { playback, scene } = entry;
    if (playback || scene) this.countdown.run(null);
    if (playback && !this.#mustHurry()) {
      this.dock.rest(say("playback.title"));
      await playBack(
        this.#felt.element,
        playback,
        (length) => this.#pause(length),
        () => this.#skip(),
      );
    }
    this.#note(entry);
    if (typeof entry.speaker === "number") this.#felt.speak(entry.speaker, wordsOf(entry.lines));
    if (scene && this.#table) {
      this.dock.rest(say("turn.hand_over"));
      this.#felt.draw(this.#withAllSeats(scene), { hand: this.#table.hand, asked: [], you: this.#you });
      const shown = scene.seats.some((seat) => seat.cards?.some((face) => face !== "?"));
      await this.#pause(shown ? SHOWDOWN : UNCONTESTED);
    }
  }

  /** The scene at the end of a hand may leave out those who had no part in it. @param {Scene} scene */
  #withAllSeats(scene) {
    const others = this.#felt.seats
      .filter(({ seat }) => scene.seats.every((shown) => shown.seat !== seat))
      .map((seat) => ({ ...seat, bet: 0, cards: [] }));
    return { ...scene, seats: [...scene.seats, ...others] };
  }

  /**
   * @param {number} milliseconds
   * @returns {Promise<boolean>} False if it was cut short.
   */
  #pause(milliseconds) {
    return new Promise((resume) => {
      this.#skip = () => resume(false);
      if (this.#mustHurry()) resume(false);
      else setTimeout(() => resume(true), milliseconds);
    });
  }

  #mustHurry() {
    const { table, you } = this.#waiting.at(-1)?.frame ?? {};
    const pressed = you?.offers?.length && table?.clock && table.clock.left < SHORT_OF_TIME;
    return document.hidden || this.#waiting.length > 12 || !!pressed;
  }

  /**
   * @param {Frame} frame
   * @param {number} at
   */
  #draw({ table, you = WATCHER, whispers, extras, done }, at) {
    if (!table) return;
    if (table.turn !== this.#table?.turn && document.querySelector("dialog.for-this-turn")) closeSheet();
    const newHand = table.hand !== this.#table?.hand;
    [this.#table, this.#you] = [table, you];
    if (table.status !== "over") this.#result = undefined;
    if (this.forGuests && you.seat !== null) preferences.set("last_table", this.address);
    this.element.dataset.status = table.status;
    this.element.dataset.turn = String(table.turn);
    // A lobby's heading is its terms, which are too long for the bar and stand above its buttons.
    const subtitle = table.status === "lobby" ? "" : table.scene.heading;
    redraw(this.#heading, [table.title, subtitle], () => [
      h("h1", {}, table.title || say("front.title")),
      h("p", {}, subtitle),
    ]);
    this.#felt.draw(table.scene, { hand: table.hand, asked: table.asked, you });
    const notice = [
      table.status,
      table.paused,
      table.title,
      table.most_seats,
      table.pitch,
      table.scene.seats.length,
      this.#result,
    ];
    redraw(this.#felt.notice, notice, () => drawNotice(table, this.#result));
    this.dock.draw(table, you, extras ?? (newHand || table.status !== "playing" ? [] : undefined));
    this.countdown.run(table.clock, at);
    this.#account.talk.hidden = !you.can.length;
    if (whispers) this.#account.whisper(whispers);
    // What a player's own command did is on the table already, as their cards are.
    const isNews =
      whispers && !done && !whispers.some(([, spans]) => spans.some(([kind]) => kind === "card"));
    if (isNews) toast(drawLines(whispers));
    this.#announceTurn(table, you);
  }

  /**
   * @param {Table} table
   * @param {You} you
   */
  #announceTurn(table, you) {
    const asked = you.seat !== null && table.asked.includes(you.seat);
    const title = table.title || say("front.title");
    document.title = asked ? say("turn.tab_title", { title }) : title;
    this.element.classList.toggle("your-turn", asked);
    if (asked && this.#rungFor !== table.turn) {
      this.#rungFor = table.turn;
      ring();
    }
  }

  /** What is typed beside the account: a command, banter when the game asks for it, or talk. @param {string} text */
  #type(text) {
    if (/^[!/]/.test(text)) this.send(text.slice(1));
    else if (this.#you.banter) this.send(`${this.#you.banter} ${text}`, { turn: this.#table?.turn });
    else this.connection.send("talk", text);
  }

  #openMenu() {
    const isGuest = this.forGuests && this.#you.can.length > 0;
    if (this.#table)
      openMenu({ welcome: this.welcome, table: this.#table, you: this.#you, isGuest }, this.send);
  }

  /** @param {string} name */
  #joinAsGuest(name) {
    showingRefusals(async () => {
      this.welcome.name = (await post("guest", { name })).name;
      this.connection.reconnect();
      if (this.#table?.status === "lobby" || this.#table?.status === "playing") this.send("join");
    });
  }
}
