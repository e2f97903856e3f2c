// Where seats go round the table, clockwise from the viewer's at the bottom.

/**
 * `x` and `y` are in hundredths of the table's area. `dx` and `dy` point from the seat to its bet.
 * @typedef {{x: number, y: number, dx: number, dy: number}} Place
 */

/** Upright, the seats keep clear of the row of cards in the middle. The right side mirrors the left. */
const LOW = { x: 13, y: 87, dx: 0.95, dy: -0.75 };
const BELOW = { x: 13, y: 66, dx: 1, dy: -0.1 };
const ABOVE = { x: 13, y: 30, dx: 1, dy: 0.1 };
const CORNER = { x: 24, y: 15, dx: 0.35, dy: 1 };
const TOP_PAIR = { x: 35, y: 10, dx: 0.15, dy: 1 };
const TOP_WIDE = { x: 24, y: 10, dx: 0.55, dy: 1 };
const TOP = { x: 50, y: 10, dx: 0, dy: 1 };
const BOTTOM = { x: 50, y: 86, dx: 0, dy: -1.35 };
const LEFT_SIDE = [[], [CORNER], [BELOW, CORNER], [BELOW, ABOVE, TOP_PAIR], [LOW, BELOW, ABOVE, TOP_PAIR]];
const LEFT_SIDE_WITH_TOP = [[], [ABOVE], [BELOW, ABOVE], [LOW, BELOW, ABOVE], [LOW, BELOW, ABOVE, TOP_WIDE]];

/**
 * @param {number} count
 * @param {boolean} wide
 * @returns {Place[]}
 */
export function places(count, wide) {
  const hasTop = count % 2 === 0;
  const left = (hasTop ? LEFT_SIDE_WITH_TOP : LEFT_SIDE)[Math.floor((count - 1) / 2)];
  if (wide || !left) return Array.from({ length: count }, (_, place) => onOval(place / count));
  const right = left.map((place) => ({ ...place, x: 100 - place.x, dx: -place.dx })).reverse();
  return [BOTTOM, ...left, ...(hasTop ? [TOP] : []), ...right];
}

/** @param {number} share How far round the table, from 0 to 1. */
function onOval(share) {
  if (!share) return BOTTOM;
  const [across, down] = [-Math.sin(2 * Math.PI * share), Math.cos(2 * Math.PI * share)];
  const squared = (/** @type {number} */ part) => Math.sign(part) * Math.abs(part) ** 0.85;
  const reach = Math.max(Math.abs(across), Math.abs(down));
  return { x: 50 + 41 * squared(across), y: 49 + 37 * squared(down), dx: -across / reach, dy: -down / reach };
}
