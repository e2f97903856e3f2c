// The suits and the few signs that the page uses, each a path in a square of 24.

import { h } from "./dom.js";

/** @type {Record<string, string>} */
const FILLED = {
  "♠": "M12 1C9 6 2 9.5 2 14.3a4.7 4.7 0 0 0 8.7 2.5C10.5 19.5 9.6 21.5 8 23h8c-1.6-1.5-2.5-3.5-2.7-6.2a4.7 4.7 0 0 0 8.7-2.5C22 9.5 15 6 12 1z",
  "♥": "M12 22.5C9 17.5 1.5 13.5 1.5 7.8A5.4 5.4 0 0 1 12 6a5.4 5.4 0 0 1 10.5 1.8c0 5.7-7.5 9.7-10.5 14.7z",
  "♦": "M12 .5q4 6.5 9 11.5-5 5-9 11.5Q8 17 3 12q5-5 9-11.5z",
  "♣": "M12 1a5 5 0 0 0-4 8.1 5 5 0 1 0 2.8 7.4C10.6 19.4 9.7 21.5 8 23h8c-1.7-1.5-2.6-3.6-2.8-6.5A5 5 0 1 0 16 9.1 5 5 0 0 0 12 1z",
  star: "M12 1l3.2 7.2 7.8.8-5.9 5.3 1.7 7.7L12 18l-6.8 4 1.7-7.7L1 9l7.8-.8z",
};

/** @type {Record<string, string>} */
const DRAWN = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  talk: "M5 5h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-7l-5 4v-4H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
  invite: "M10 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM3 20a7 6 0 0 1 14 0M19 8v6M16 11h6",
  send: "M12 19V5M6 11l6-6 6 6",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3zM12 8V4M9 13v1M15 13v1",
};

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} name */
export function icon(name) {
  const [picture, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.setAttribute("class", name in FILLED ? "icon filled" : "icon drawn");
  path.setAttribute("d", FILLED[name] ?? DRAWN[name]);
  picture.append(path);
  return picture;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  return h(
    "button",
    { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
    icon(name),
  );
}
