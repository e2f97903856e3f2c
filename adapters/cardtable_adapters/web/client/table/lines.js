// The service's lines of text, as elements.

import { h } from "../dom.js";
import { smallCard } from "./cards.js";

/** @import {Line, Span} from "../types.js" */

/** @param {Span} span */
function drawSpan([kind, text]) {
  switch (kind) {
    case "card":
      return smallCard(text);
    case "name":
    case "mention":
      return h("bdi", { class: "who" }, text);
    case "quote":
      return h("bdi", {}, text);
    case "tag":
      return h("span", { class: "tag" }, text);
    case "bold":
      return h("b", {}, text);
    case "italic":
      return h("i", {}, text);
    case "code":
      return h("code", { dir: "ltr" }, text);
    case "command":
      return h("code", { dir: "auto" }, `!${text}`);
    default:
      return text;
  }
}

/** @param {Line[]} lines */
export const drawLines = (lines) =>
  lines.map(([kind, spans]) => h("p", { class: `line ${kind}`, dir: "auto" }, spans.map(drawSpan)));

/** What a person said, without their name. @param {Line[]} lines */
export const wordsOf = (lines) =>
  lines.flatMap(([, spans]) => spans).findLast(([kind]) => kind === "quote")?.[1] ?? "";

/** @param {Line[]} lines */
export const lengthOf = (lines) =>
  lines.flatMap(([, spans]) => spans).reduce((sum, [, text]) => sum + text.length, 0);
