// Links the text in the side panel to the board. Hovering over a phrase that names squares or edges highlights them on
// the board. Hovering over a square highlights the phrases that name it.

import { LETTERS, contains, edgeFrom, endsOf, squareAt } from "../board/grid.js";
import { board } from "../board/history.js";
import { onHover } from "../board/pointer.js";
import { point, reveal } from "../canvas/stage.js";
import { make, part } from "../dom.js";

/** @import {Board, Layer, Point, Term} from "../types.js" */

/**
 * A phrase that refers to the board. There are two kinds. A `Term` is a phrase that the server has marked, and comes
 * with its squares and edges. The other kind is a set of coordinates that this module finds in the text.
 *
 * `isMove` is set if the coordinates are followed by compass directions. For example, "(3, 0) E+S" names the square
 * (3, 0) and its east and south edges.
 * @typedef {Term & {isMove?: boolean}} Mention
 */

/** Matches a square "(3, 0)", an edge "(3, 0)-(4, 0)", a rectangle "(0, 0) to (5, 5)" or directions "(3, 0) E+S". */
const MENTION = /\((\d+), (\d+)\)(?:(-| to )\((\d+), (\d+)\)| ([NESW](?:\+[NESW])*)\b)?/g;
/** After "from", "join" or "joins", the text "(0, 0) to (5, 5)" names two squares and not a rectangle. */
const JOURNEY = /\b(from|joins?) $/i;

/** @type {WeakMap<Element, Mention>} */
const meanings = new WeakMap();

/** @type {(on: Board, first: Point, last: Point) => number[]} */
function rectangle(on, first, last) {
  const squares = [];
  for (let y = first.y; y <= last.y; y++) for (let x = first.x; x <= last.x; x++) squares.push(squareAt(on, { x, y }));
  return squares.filter((square) => !on.blocks.has(square));
}

/** @type {(on: Board, text: string) => Mention[]} */
export function coordinatesIn(on, text) {
  return [...text.matchAll(MENTION)].flatMap((match) => {
    const [whole, x, y, link, farX = x, farY = y, letters] = match;
    const [first, last] = [
      { x: Number(x), y: Number(y) },
      { x: Number(farX), y: Number(farY) },
    ];
    if (!contains(on, first) || !contains(on, last)) return [];
    const ways =
      link === "-" ? [last.y - first.y] : (letters?.split("+").map((letter) => LETTERS.indexOf(letter)) ?? []);
    const isRectangle = link === " to " && !JOURNEY.test(text.slice(Math.max(match.index - 6, 0), match.index));
    return {
      from: match.index,
      to: match.index + whole.length,
      squares: isRectangle ? rectangle(on, first, last) : [...new Set([first, last].map((at) => squareAt(on, at)))],
      edges: ways.flatMap((way) => edgeFrom(on, first, way) ?? []),
      isMove: letters !== undefined,
    };
  });
}

/**
 * Makes a *chip*: an element that shows `words`. Hovering over the chip highlights the squares and edges of `mention`.
 * @type {(words: string, mention: Mention) => HTMLElement}
 */
export function chip(words, mention) {
  const className = /^¬?\(/.test(words) ? "mention coordinates" : "mention";
  const made = make("span", { className, tabIndex: 0 }, words);
  meanings.set(made, mention);
  return made;
}

/**
 * Splits `text` into a list of plain strings and chips. Each phrase in `terms` becomes a chip. Coordinates in the text
 * also become chips, unless they overlap one of those phrases.
 * @param {string} text
 * @param {Term[]} terms
 */
export function tied(text, terms = []) {
  const isFree = (/** @type {Mention} */ { from, to }) => terms.every((term) => term.to <= from || to <= term.from);
  const mentions = [...terms, ...coordinatesIn(board(), text).filter(isFree)].sort((a, b) => a.from - b.from);
  /** @type {(Node | string)[]} */
  const nodes = [];
  let done = 0;
  for (const mention of mentions) {
    nodes.push(text.slice(done, mention.from), chip(text.slice(mention.from, mention.to), mention));
    done = mention.to;
  }
  return [...nodes, text.slice(done)];
}

/** @param {Event} event */
const meaningOf = ({ target }) => (target instanceof Element ? meanings.get(target) : undefined);

/** @param {Mention | undefined} mention */
function light(mention) {
  const { squares = [], edges = [], badges = [] } = mention ?? {};
  /** @type {Layer[]} */
  const spotlight = [
    { shape: "band", ink: "guess", items: edges },
    { shape: badges.length > 0 ? "rooms" : squares.length > 2 ? "area" : "rings", ink: "guess", items: squares },
    { shape: "halos", ink: "guess", items: badges },
  ];
  point({ spotlight });
}

/**
 * The squares that must be scrolled into view to show everything that a mention refers to.
 * @type {(on: Board, mention: Mention) => number[]}
 */
export const extentOf = (on, { squares, edges, badges = [] }) =>
  squares.concat(
    edges.flatMap((edge) => endsOf(on, edge)),
    badges.map((badge) => badge >> 1),
  );

const panel = part("side");
for (const type of ["pointerover", "focusin"]) panel.addEventListener(type, (event) => light(meaningOf(event)));
for (const type of ["pointerleave", "focusout"]) panel.addEventListener(type, () => light(undefined));
panel.addEventListener("focusin", (event) => {
  const mention = meaningOf(event);
  if (mention) reveal(extentOf(board(), mention));
});

onHover((square) => {
  for (const element of panel.querySelectorAll(".mention")) {
    element.classList.toggle("lit", square !== null && (meanings.get(element)?.squares.includes(square) ?? false));
  }
});
