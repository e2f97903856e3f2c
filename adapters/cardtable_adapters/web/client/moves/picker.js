// Builds a move from menus, such as a battle's orders: some picks, and rules that replace them.

import { button, fill, h } from "../dom.js";
import { closeSheet, openSheet } from "../sheets.js";
import { drawLines } from "../table/lines.js";
import { say } from "../words.js";
import { Rules } from "./rules.js";

/** @import {Pick, Picker} from "../types.js" */

/**
 * @param {Picker} picker
 * @param {(command: string) => void} move
 */
export function openPicker(picker, move) {
  /** @type {(Pick | null)[]} */
  const chosen = Array(picker.count).fill(null);
  const rules = new Rules(picker);
  const slots = h("div", { class: "slots" });
  const list = h("div", { class: "picks" });
  const label = say("picker.search");
  const search = h("input", { type: "search", placeholder: label, "aria-label": label, oninput: drawList });
  const send = () => {
    closeSheet();
    move(`${picker.command} ${chosen.map((pick) => pick?.text).join(picker.joint)}${rules.text()}`);
  };
  const submit = button(say("picker.send"), send, "primary");
  const best = Math.max(1, ...picker.picks.map((pick) => pick.score ?? 0));

  /**
   * @param {number} place
   * @param {Pick | null} pick
   */
  function put(place, pick) {
    if (place >= 0) chosen[place] = pick;
    const next = chosen.indexOf(null);
    const drawSlot = (/** @type {Pick | null} */ each, /** @type {number} */ slot) => {
      const words = [
        h("small", {}, say("picker.slot", { number: slot + 1 })),
        h("bdi", {}, each?.label ?? "…"),
      ];
      return button(
        words,
        () => put(slot, null),
        each ? "slot filled" : slot === next ? "slot next" : "slot",
      );
    };
    fill(slots, chosen.map(drawSlot));
    submit.disabled = next >= 0;
  }

  /** @param {Pick} pick */
  function drawPick(pick) {
    const onclick = () => put(chosen.indexOf(null), pick);
    return h(
      "button",
      { type: "button", class: "pick", "--share": (pick.score ?? 0) / best, onclick },
      h("span", {}, h("bdi", {}, pick.label), h("small", {}, pick.detail)),
      pick.score !== null && h("b", {}, say("picker.score", { count: pick.score })),
    );
  }

  function drawList() {
    const wanted = search.value.trim().toLowerCase();
    const found = picker.picks.filter((pick) =>
      `${pick.label} ${pick.detail}`.toLowerCase().includes(wanted),
    );
    fill(list, found.length ? found.map(drawPick) : h("p", {}, say("picker.none")));
  }

  put(-1, null);
  drawList();
  const body = [...drawLines(picker.title), picker.most_rules > 0 && rules.element, search, list];
  openSheet(say("picker.open"), body, [slots, submit]).classList.add("for-this-turn", "tall");
}
