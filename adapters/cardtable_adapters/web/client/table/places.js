// Where seats go round the table, clockwise from the viewer's at the bottom.

/**
 * `x` and `y` are in hundredths of the table's area. The bet is `dx` and `dy` ems from the top of the seat's
 * plate, and with `side` 1 or -1 starts or ends there.
 * @typedef {{x: number, y: number, dx: number, dy: number, side: number}} Place
 */

/** Upright, the seats keep clear of the row of cards in the middle. The right side mirrors the left. */
const LOW = { x: 13.6, y: 87, dx: 0.7, dy: -0.8, side: 1 };
const BELOW = { x: 13.6, y: 67, dx: 3, dy: 0, side: 1 };
const ABOVE = { x: 13.6, y: 28.5, dx: 3, dy: 1.1, side: 1 };
const CORNER = { x: 24, y: 15, dx: 1.2, dy: 3.8, side: 0 };
const TOP_PAIR = { x: 35, y: 11.5, dx: 0.6, dy: 3.6, side: 0 };
const TOP_WIDE = { x: 24, y: 11.5, dx: 2, dy: 3.6, side: 0 };
const TOP = { x: 50, y: 11.5, dx: 0, dy: 3.6, side: 0 };
const BOTTOM = { x: 50, y: 85, dx: 0, dy: -4.7, side: 0 };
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
  const right = left
    .map((place) => ({ ...place, x: 100 - place.x, dx: -place.dx, side: -place.side }))
    .reverse();
  return [BOTTOM, ...left, ...(hasTop ? [TOP] : []), ...right];
}

/** @param {number} share How far round the table, from 0 to 1. */
function onOval(share) {
  if (!share) return BOTTOM;
  const [across, down] = [-Math.sin(2 * Math.PI * share), Math.cos(2 * Math.PI * share)];
  const squared = (/** @type {number} */ part) => Math.sign(part) * Math.abs(part) ** 0.85;
  const [x, y] = [50 + 41 * squared(across), 49 + 37 * squared(down)];
  if (Math.abs(across) > 0.75)
    return { x, y, dx: -3.2 * Math.sign(across), dy: 0.9 - 2 * down, side: -Math.sign(across) };
  return { x, y, dx: -1.5 * across, dy: down > 0 ? -2.9 : 3.7, side: 0 };
}
