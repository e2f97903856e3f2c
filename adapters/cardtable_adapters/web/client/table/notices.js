// What the middle of the table says while no hand is being played.

import { h, isolated } from "../dom.js";
import { say } from "../words.js";
import { drawLines } from "./lines.js";

/** @import {Entry, Table} from "../types.js" */

/**
 * @param {Table} table
 * @param {Entry | undefined} result
 */
export function drawNotice(table, result) {
  if (table.paused) return h("div", { class: "panel" }, h("h2", {}, say("felt.paused")));
  if (table.status === "playing")
    return table.pitch && h("div", { class: "on-cloth" }, drawLines(table.pitch));
  if (table.status === "lobby") {
    const seated = say("felt.seated", { count: table.scene.seats.length, most: table.most_seats ?? 0 });
    return h(
      "div",
      { class: "on-cloth" },
      h("h2", {}, table.title),
      h("b", {}, seated),
      drawLines(table.pitch ?? []),
    );
  }
  const ranking = result?.places?.map(([place, name]) =>
    h("li", { "data-place": place }, h("b", {}, `${place}`), isolated(name)),
  );
  const heading = h("h2", {}, say(table.status === "over" ? "felt.over" : "felt.no_game"));
  return h(
    "div",
    { class: "panel" },
    heading,
    ranking
      ? h("ol", { class: "ranking" }, ranking)
      : result && h("div", { class: "summary", tabindex: 0 }, drawLines(result.lines)),
  );
}
