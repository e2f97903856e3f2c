// Tells a player that it is their turn, and how long they have.

import { preferences } from "../storage.js";
import { say } from "../words.js";

/** @import {Table} from "../types.js" */

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a touch or a key.
addEventListener("click", () => {
  if (preferences.get("sound") !== "off") audio ??= new AudioContext();
  audio?.resume();
});

export function ring() {
  if (preferences.get("vibration") !== "off" && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(120);
  if (preferences.get("sound") === "off" || audio?.state !== "running") return;
  for (const [note, pitch] of [660, 880].entries()) {
    const start = audio.currentTime + note * 0.11;
    const [tone, volume] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  }
}

/** Counts the turn down, in words and in the custom property `--time-left` of `page`. */
export class Countdown {
  #timer = 0;

  /**
   * @param {HTMLElement} page
   * @param {HTMLElement} label
   */
  constructor(page, label) {
    this.page = page;
    this.label = label;
  }

  /**
   * @param {Table["clock"]} clock
   * @param {number} since When the clock was read, by `performance.now()`.
   */
  run(clock, since = 0) {
    clearInterval(this.#timer);
    const show = () => {
      const left = clock ? Math.max(0, clock.left - (performance.now() - since)) : 0;
      this.page.style.setProperty("--time-left", String(clock ? left / clock.length : 1));
      this.page.classList.toggle("hurry", !!clock && left < Math.min(10_000, clock.length / 3));
      this.label.textContent = clock ? inWords(Math.ceil(left / 1000)) : "";
    };
    show();
    if (clock) this.#timer = setInterval(show, 1000);
  }
}

/** @param {number} seconds */
function inWords(seconds) {
  if (seconds >= 48 * 3600) return say("clock.days", { count: Math.floor(seconds / 86400) });
  if (seconds >= 2 * 3600) return say("clock.hours", { count: Math.floor(seconds / 3600) });
  if (seconds >= 120) return say("clock.minutes", { count: Math.floor(seconds / 60) });
  return say("clock.seconds", { count: seconds });
}
