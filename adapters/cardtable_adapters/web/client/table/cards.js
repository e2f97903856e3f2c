// Playing cards, drawn from their faces: "A♠", "K" with no suit, "🃏" or "?".

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { hasWords, say } from "../words.js";

/** @type {Record<string, string>} */
const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
const JOKER = "🃏";

/** @param {string} face */
function parts(face) {
  const sign = face.slice(-1);
  return sign in SUITS
    ? { rank: face.slice(0, -1), sign, suit: SUITS[sign] }
    : { rank: face, sign: "", suit: "" };
}

/** Such as "ace of spades". @param {string} face */
export function cardName(face) {
  if (face === "?") return say("card.face_down");
  if (face.startsWith(JOKER)) return say("card.joker");
  const { rank, suit } = parts(face);
  const name = hasWords(`card.rank.${rank}`) ? say(`card.rank.${rank}`) : rank;
  return suit ? say(`card.${suit}`, { rank: name }) : name;
}

/** @param {string} face */
export function card(face) {
  const { rank, sign, suit } = parts(face);
  const element = h("span", {
    class: `card ${suit}`,
    role: "img",
    "aria-label": cardName(face),
    "data-face": face,
  });
  if (face === "?") element.classList.add("back");
  else if (face.startsWith(JOKER)) element.append(icon("star"));
  else element.append(h("b", {}, rank), sign && icon(sign));
  element.classList.toggle("plain", !suit);
  return element;
}

/** A card within a line of text. @param {string} face */
export function smallCard(face) {
  const { rank, sign, suit } = parts(face);
  const attributes = { class: `small-card ${suit}`, dir: "ltr", role: "img", "aria-label": cardName(face) };
  return h("span", attributes, face.startsWith(JOKER) ? icon("star") : [rank, sign && icon(sign)]);
}

/**
 * Leaves in place the cards that are already there, so that only new ones are seen to be dealt.
 * @param {HTMLElement} holder
 * @param {string[]} faces
 * @param {number} hand
 */
export function layCards(holder, faces, hand) {
  if (holder.dataset.hand !== String(hand)) holder.replaceChildren();
  holder.dataset.hand = String(hand);
  holder.style.setProperty("--count", String(faces.length));
  const laid = /** @type {HTMLElement[]} */ ([...holder.children]);
  let dealt = 0;
  faces.forEach((face, place) => {
    if (laid[place]?.dataset.face === face) return;
    const fresh = card(face);
    fresh.style.setProperty("--order", String(dealt++));
    fresh.classList.add(laid[place] ? "turned" : "dealt");
    if (laid[place]) laid[place].replaceWith(fresh);
    else holder.append(fresh);
  });
  for (const surplus of laid.slice(faces.length)) surplus.remove();
}
