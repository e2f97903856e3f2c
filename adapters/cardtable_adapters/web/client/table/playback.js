// Plays a contest, such as a battle, back step by step.

import { button, h, isolated } from "../dom.js";
import { say } from "../words.js";
import { drawLines, lengthOf } from "./lines.js";
import { gaugeBar, setGauge } from "./seat.js";

/** @import {Playback} from "../types.js" */

/**
 * @param {HTMLElement} stage
 * @param {Playback} playback
 * @param {(milliseconds: number) => Promise<boolean>} pause False once the viewer has had enough.
 * @param {() => void} skip
 */
export async function playBack(stage, playback, pause, skip) {
  const sides = playback.contenders.map((contender) => {
    const bar = gaugeBar(contender);
    const change = h("span", { class: "change", "aria-hidden": "true" });
    return {
      ...contender,
      bar,
      change,
      element: h("div", { class: "contender" }, isolated(contender.name), change, bar),
    };
  });
  const story = h("div", { class: "story", tabindex: 0, role: "group", "aria-label": say("playback.title") });
  const panel = h(
    "div",
    { class: "playback" },
    h(
      "div",
      { class: "contenders" },
      sides.map((side) => side.element),
    ),
    story,
    button(say("playback.skip"), skip, "small"),
  );
  stage.append(panel);
  let watching = await pause(700);
  for (const beat of playback.beats) {
    if (!watching) break;
    story.append(h("div", { class: "beat" }, drawLines(beat.lines)));
    story.scrollTop = story.scrollHeight;
    for (const side of sides) {
      const value = beat.gauges[side.seat] ?? side.value;
      const difference = value - side.value;
      side.value = value;
      setGauge(side.bar, value);
      side.change.replaceChildren(
        difference ? h("b", { dir: "ltr" }, `${difference < 0 ? "−" : "+"}${Math.abs(difference)}`) : "",
      );
    }
    watching = await pause(Math.min(3000, 800 + 16 * lengthOf(beat.lines)));
  }
  if (watching) await pause(1000);
  panel.remove();
}
