// The front page, where someone with no chat gives a name and picks a game.

import { button, fill, h, select } from "./dom.js";
import { post } from "./server.js";
import { showingRefusals } from "./sheets.js";
import { preferences, thisTab } from "./storage.js";
import { card } from "./table/cards.js";
import { say } from "./words.js";

/** @import {Game, Welcome} from "./types.js" */

/**
 * @param {Welcome} welcome
 * @param {string} opening A game and its options, to play against the computer.
 */
export function showFrontPage(welcome, opening) {
  document.title = say("front.title");
  const name = nameField(welcome.name);
  /** @param {string[]} commands */
  const open = (commands) =>
    name.reportValidity() &&
    showingRefusals(async () => {
      if (name.value !== welcome.name) await post("guest", { name: name.value });
      const { address } = await post("tables");
      thisTab.set(`opening ${address}`, commands.join("\n"));
      location.hash = `table=${address}`;
    });
  const lastTable = preferences.get("last_table");
  const start = [
    h("label", { class: "field" }, h("span", {}, say("front.name")), name),
    gameChooser(welcome.games, open, opening),
    lastTable && welcome.name && h("a", { href: `#table=${lastTable}` }, say("front.last_table")),
  ];
  showCard(say("front.heading"), [
    h("p", { class: "lead" }, say(welcome.guests ? "front.lead" : "refused.no_guests")),
    ...(welcome.guests ? start : []),
    h("div", { class: "small-print" }, h("span", {}, say("front.play_money")), languageMenu(welcome)),
  ]);
}

/** Says why there is no table to show. @param {string} reason */
export function showNotice(reason) {
  document.title = say("front.title");
  showCard(say("notice.heading"), [
    h("p", { class: "lead", role: "alert" }, say(`refused.${reason}`)),
    h("a", { href: "#" }, say("notice.front_page")),
  ]);
}

/** @param {string} value */
export function nameField(value) {
  return h("input", {
    value,
    required: true,
    maxlength: 32,
    autocomplete: "nickname",
    dir: "auto",
    "aria-label": say("front.name"),
    placeholder: say("front.name_hint"),
  });
}

/** @param {Welcome} welcome */
export function languageMenu(welcome) {
  const menu = select(
    say("menu.language"),
    Object.entries(welcome.languages),
    welcome.language,
    (language) => {
      // The next table that knows who this is makes it their language in chats too.
      thisTab.set("chose_language", "yes");
      switchLanguage(language);
    },
  );
  for (const option of menu.options) option.lang = option.value;
  return menu;
}

/** @param {string} language */
export function switchLanguage(language) {
  preferences.set("language", language);
  dispatchEvent(new Event("languagechange"));
}

/**
 * @param {Game[]} games
 * @param {(commands: string[]) => void} open
 * @param {string} [opening]
 */
export function gameChooser(games, open, opening = "") {
  const [wanted, ...options] = opening.split(" ");
  const named = (/** @type {string} */ name) => games.find((game) => game.name === name);
  let chosen = named(wanted) ?? named(preferences.get("game")) ?? named("holdem") ?? games[0];
  const pitch = h("p", { class: "pitch", "aria-live": "polite" }, chosen.pitch);
  const choices = games.map((game) => {
    const onchange = () => {
      chosen = game;
      pitch.textContent = game.pitch;
      preferences.set("game", game.name);
    };
    return h(
      "label",
      { class: "game" },
      h("input", { type: "radio", name: "game", checked: game === chosen, onchange }),
      game.title,
    );
  });
  // Someone who plays the computer keeps nobody waiting.
  const alone = () =>
    open([["play", chosen.name, "clock=1h", ...(chosen.name === wanted ? options : [])].join(" ")]);
  const together = () => open([`new ${chosen.name} ${chosen.preset}`, "join"]);
  return h(
    "div",
    { class: "chooser" },
    h("fieldset", {}, h("legend", {}, say("front.game")), choices),
    pitch,
    h(
      "div",
      { class: "ways" },
      button(say("front.friends"), together, opening ? "" : "primary"),
      button(say("front.computer"), alone, opening ? "primary" : ""),
    ),
  );
}

/**
 * @param {string} heading
 * @param {import("./dom.js").Child[]} body
 */
function showCard(heading, body) {
  const fan = h("div", { class: "fan", "aria-hidden": "true" }, ["10♣", "J♦", "Q♠", "K♥", "A♠"].map(card));
  const banner = h("div", { class: "banner" }, fan, h("h1", {}, heading));
  fill(document.body, h("main", { class: "front" }, banner, h("div", { class: "front-body" }, body)));
}
