// Sentences whose squares and edges are tied to the board: to point at the words lights those up, and the other way round.

import { LETTERS, contains, edgeFrom, endsOf, squareAt } from "../board/grid.js";
import { board } from "../board/history.js";
import { onHover } from "../board/pointer.js";
import { point, reveal } from "../canvas/stage.js";
import { make, part } from "../dom.js";

/** @import {Board, Point} from "../types.js" */

/**
 * @typedef {object} Mention
 * @property {number} from Its place in the text.
 * @property {number} to
 * @property {number[]} squares
 * @property {number[]} edges
 * @property {boolean} isMove It is a square with the directions of its edges, as in "(3, 0) E+S".
 */

/** A square, then perhaps the other end of an edge, the far corner of a rectangle, or directions. */
const MENTION = /\((\d+), (\d+)\)(?:(-| to )\((\d+), (\d+)\)| ([NESW](?:\+[NESW])*)\b)?/g;
/** After these words, "(0, 0) to (5, 5)" names two squares and no rectangle. */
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
export function mentionsIn(on, text) {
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
 * Words that stand for some squares and edges.
 * @type {(words: string, mention: Mention) => HTMLElement}
 */
export function chip(words, mention) {
  const made = make("span", { className: "mention", tabIndex: 0 }, words);
  meanings.set(made, mention);
  return made;
}

/**
 * A text with its mentions as chips.
 * @param {string} text
 */
export function tied(text) {
  /** @type {(Node | string)[]} */
  const nodes = [];
  let done = 0;
  for (const mention of mentionsIn(board(), text)) {
    nodes.push(text.slice(done, mention.from), chip(text.slice(mention.from, mention.to), mention));
    done = mention.to;
  }
  return [...nodes, text.slice(done)];
}

/** @param {Event} event */
const meaningOf = ({ target }) => (target instanceof Element ? meanings.get(target) : undefined);

/** @param {Mention | undefined} mention */
function light(mention) {
  const { squares = [], edges = [] } = mention ?? {};
  point({
    spotlight: [
      { shape: "band", ink: "guess", items: edges },
      squares.length > 2
        ? { shape: "area", ink: "guess", items: squares }
        : { shape: "rings", ink: "guess", items: squares },
    ],
  });
}

const panel = part("side");
for (const type of ["pointerover", "focusin"]) panel.addEventListener(type, (event) => light(meaningOf(event)));
for (const type of ["pointerleave", "focusout"]) panel.addEventListener(type, () => light(undefined));
panel.addEventListener("focusin", (event) => {
  const { squares = [], edges = [] } = meaningOf(event) ?? {};
  reveal([...squares, ...edges.flatMap((edge) => endsOf(board(), edge))]);
});

onHover((square) => {
  for (const element of panel.querySelectorAll(".mention")) {
    element.classList.toggle("lit", square !== null && (meanings.get(element)?.squares.includes(square) ?? false));
  }
});
