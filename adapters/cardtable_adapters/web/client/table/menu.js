// The menu: what there is to look up, the host's controls, and this browser's own settings.

import { button, h, isolated, tickBox } from "../dom.js";
import { languageMenu } from "../front.js";
import { post } from "../server.js";
import { closeSheet, confirmFirst, openSheet, showingRefusals, toast } from "../sheets.js";
import { preferences } from "../storage.js";
import { say } from "../words.js";

/** @import {Seat, Send, Table, Welcome, You} from "../types.js" */

/** By section, the commands that are listed when the table says that the viewer can use them. */
const SECTIONS = {
  look: [
    "rules",
    "rules hands",
    "hint",
    "sums",
    "team",
    "history",
    "ledger",
    "top",
    "stats",
    "export",
    "proof",
    "help",
  ],
  seat: ["sitout", "back", "rebuy", "leave"],
  host: ["pause", "resume", "addbot", "kick", "host", "link", "unlink", "end"],
};

/** @param {string} command */
export const labelOf = (command) => say(`command.${command.replace(" ", "_")}`);

/**
 * @param {{welcome: Welcome, table: Table, you: You, isGuest: boolean}} state
 * @param {Send} send
 */
export function openMenu({ welcome, table, you, isGuest }, send) {
  const sections = Object.entries(SECTIONS).map(([name, commands]) => {
    const buttons = commands
      .filter((command) => you.can.includes(command))
      .map((command) => button(labelOf(command), () => choose(command, table, send)));
    return buttons.length > 0 && section(say(`menu.${name}`), buttons);
  });
  const own = [
    setting("sound", "on"),
    "vibrate" in navigator && setting("vibration", "on"),
    setting("four_colours", "off"),
    languageMenu(welcome),
    welcome.guests && h("a", { class: "button", href: "#" }, say("menu.front_page")),
    isGuest && button(say("menu.forget"), () => confirmFirst(say("sure.forget"), say("menu.forget"), forget)),
  ];
  openSheet(say("menu.title"), [...sections, section(say("menu.browser"), own)]);
}

/** Offers the link to a guests' table, by the phone's own way of sharing if it has one. */
export function invite() {
  const url = location.href;
  const field = h("input", { readonly: true, value: url, dir: "ltr", "aria-label": say("invite.link") });
  const copy = async () => {
    field.select();
    await navigator.clipboard?.writeText(url).then(
      () => toast(say("invite.copied")),
      () => {},
    );
  };
  const share = () => navigator.share({ url, text: say("invite.message") }).catch(() => {});
  const canShare = "share" in navigator;
  openSheet(
    say("invite.title"),
    [h("p", {}, say("invite.how")), field],
    [
      button(say("invite.copy"), copy, canShare ? "" : "primary"),
      canShare && button(say("invite.share"), share, "primary"),
    ],
  );
}

/**
 * @param {string} command
 * @param {Table} table
 * @param {Send} send
 */
function choose(command, table, send) {
  closeSheet();
  if (command === "leave" || command === "end") {
    confirmFirst(say(`sure.${command}`), labelOf(command), () => send(command));
  } else if (command === "kick" || command === "host") {
    const seats = table.scene.seats.filter(
      (seat) => seat.mood !== "out" && !(command === "host" && seat.bot),
    );
    const pick = (/** @type {Seat} */ { seat, name }) =>
      confirmFirst(say(`sure.${command}`, { name }), labelOf(command), () => send(`${command} ${seat + 1}`));
    const names = seats.map((seat) => button(isolated(seat.name), () => pick(seat)));
    openSheet(labelOf(command), h("div", { class: "choices" }, names));
  } else {
    send(command);
  }
}

/**
 * @param {string} title
 * @param {import("../dom.js").Child[]} items
 */
function section(title, items) {
  return h("div", {}, h("h3", {}, title), h("div", { class: "choices" }, items));
}

/**
 * @param {string} name
 * @param {"on" | "off"} usual
 */
function setting(name, usual) {
  return tickBox(say(`menu.${name}`), (preferences.get(name) || usual) === "on", (on) => {
    preferences.set(name, on ? "on" : "off");
    if (name === "four_colours") document.documentElement.classList.toggle("four-colours", on);
  });
}

function forget() {
  showingRefusals(async () => {
    await post("forget");
    preferences.set("last_table", "");
    location.hash = "";
  });
}
