// The running account of play, with a box for talk and typed commands.

import { fill, form, h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { say } from "../words.js";
import { drawLines } from "./lines.js";

/** @import {Entry, Line} from "../types.js" */

const MOST_ENTRIES = 300;

export class Account {
  /** The latest lines, for a screen with no room for the whole account. */
  ticker = h("div", { class: "ticker", "aria-hidden": "true", onclick: () => this.toggle() });
  #entries = h("div", { class: "entries", role: "log", tabindex: 0, "aria-label": say("account.title") });
  #field = h("input", {
    maxlength: 1000,
    dir: "auto",
    autocomplete: "off",
    "aria-label": say("account.field"),
  });
  /** @type {Set<string>} */
  #known = new Set();
  /** @type {Line[]} */
  #latest = [];

  /** @param {(text: string) => void} onText */
  constructor(onText) {
    const submit = () => {
      if (this.#field.value.trim()) onText(this.#field.value.trim());
      this.#field.value = "";
    };
    this.#field.placeholder = say("account.field");
    const send = h("button", { class: "icon-button", "aria-label": say("send") }, icon("send"));
    this.talk = form(submit, "talk", this.#field, send);
    const close = iconButton("close", say("close"), () => this.close());
    const head = h("div", { class: "sheet-head" }, h("h2", {}, say("account.title")), close);
    this.element = h(
      "aside",
      { class: "account", "aria-label": say("account.title") },
      head,
      this.#entries,
      this.talk,
    );
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    this.opener = iconButton("talk", say("account.title"), () => this.toggle());
    this.opener.classList.add("account-opener");
  }

  toggle() {
    if (this.element.classList.contains("open")) {
      this.close();
      return;
    }
    this.element.classList.add("open");
    this.#entries.scrollTop = this.#entries.scrollHeight;
    this.#entries.focus();
  }

  close() {
    if (this.element.contains(document.activeElement)) this.opener.focus();
    this.element.classList.remove("open");
  }

  /** An entry that it already has is skipped. @param {Entry} entry */
  add(entry) {
    if (this.#known.has(entry.id)) return;
    this.#known.add(entry.id);
    const lines = entry.speaker === undefined ? entry.lines : asTalk(entry);
    this.#append(lines, entry.new_hand ? "new-hand" : "");
    this.#latest = [...this.#latest, ...lines].slice(-10);
    fill(this.ticker, h("div", {}, drawLines(this.#latest)));
  }

  /** @param {Line[]} lines */
  whisper(lines) {
    this.#append(lines, "whisper", h("small", {}, say("account.private")));
  }

  /**
   * @param {Line[]} lines
   * @param {string} kind
   * @param {Element} [label]
   */
  #append(lines, kind, label) {
    const list = this.#entries;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
    list.append(h("div", { class: `entry ${kind}` }, label, drawLines(lines)));
    if (list.childElementCount > MOST_ENTRIES) list.firstElementChild?.remove();
    if (following) list.scrollTop = list.scrollHeight;
  }
}

/**
 * Talk looks unlike the table's own lines, and someone with no seat cannot pass for a player or the dealer.
 * @param {Entry} entry
 * @returns {Line[]}
 */
function asTalk({ lines, speaker }) {
  /** @type {Line[1]} */
  const mark = speaker === null ? [["tag", say("account.no_seat")]] : [];
  return lines.map(([, spans]) => ["said", [...mark, ...spans]]);
}
