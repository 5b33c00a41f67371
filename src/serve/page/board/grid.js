// The page encodes squares, edges, moves and facts as numbers, in the same way as the server. A *fact* says that one
// edge is used, or that it is ruled out.
//
//   square = y * cols + x
//   edge   = 2 * (the square at its upper or left end) + (1 if the edge is vertical, else 0)
//   move   = 4 * (the square that it leaves) + way
//   fact   = 2 * edge + (1 if the edge is used, 0 if it is ruled out)
//
// A `way` is a direction: 0 is east, 1 south, 2 west and 3 north.

/** @import {Board, Box, Part, Point, Sketch, Walk} from "../types.js" */

/** @type {readonly Part[]} */
export const PARTS = ["blocks", "walls", "lines", "crosses", "starts", "ends", "doors"];

/** The letters of the directions, indexed by quarter turns clockwise from east. */
export const LETTERS = "ESWN";
export const COMPASS = ["east", "south", "west", "north"];
export const [EAST, SOUTH, WEST, NORTH] = [0, 1, 2, 3];
export const DX = [1, 0, -1, 0];
export const DY = [0, 1, 0, -1];

/** @type {(board: Board, at: Point) => boolean} */
export const contains = ({ rows, cols }, { x, y }) => x >= 0 && y >= 0 && x < cols && y < rows;

/** @type {(board: Board, at: Point) => number} */
export const squareAt = ({ cols }, { x, y }) => y * cols + x;

/** @type {(board: Board, square: number) => Point} */
export const pointOf = ({ cols }, square) => ({ x: square % cols, y: Math.floor(square / cols) });

/** @type {(at: Point, way: number) => Point} */
export const stepped = ({ x, y }, way) => ({ x: x + DX[way], y: y + DY[way] });

/** @type {(board: Board, square: number) => string} */
export const nameOf = (board, square) => `(${square % board.cols}, ${Math.floor(square / board.cols)})`;

/** @type {(square: number, way: number) => number} */
export const moveOf = (square, way) => 4 * square + way;

/**
 * The edge that a move uses. The caller must ensure that the move stays on the board.
 * @type {(board: Board, move: number) => number}
 */
export function edgeOfMove({ cols }, move) {
  const [square, way] = [move >> 2, move & 3];
  const first = way === WEST ? square - 1 : way === NORTH ? square - cols : square;
  return 2 * first + (way & 1);
}

/**
 * The edge that leaves square `at` in direction `way`. Returns `undefined` if either end would be off the board.
 * @type {(board: Board, at: Point, way: number) => number | undefined}
 */
export function edgeFrom(board, at, way) {
  if (!contains(board, at) || !contains(board, stepped(at, way))) return undefined;
  return edgeOfMove(board, moveOf(squareAt(board, at), way));
}

/** @type {(board: Board, edge: number) => [number, number]} */
export const endsOf = ({ cols }, edge) => [edge >> 1, (edge >> 1) + (edge & 1 ? cols : 1)];

/**
 * The edges that are used, according to `facts`.
 * @type {(facts: readonly number[]) => number[]}
 */
export const usedIn = (facts) => facts.filter((fact) => fact & 1).map((fact) => fact >> 1);

/**
 * The edges that are ruled out, according to `facts`.
 * @type {(facts: readonly number[]) => number[]}
 */
export const lostIn = (facts) => facts.filter((fact) => !(fact & 1)).map((fact) => fact >> 1);

/** @type {(board: Board, move: number) => number} */
export const squareAfter = ({ cols }, move) => (move >> 2) + DX[move & 3] + cols * DY[move & 3];

/** @type {WeakMap<Walk, {moves: number[], edges: number[], end: number}>} */
const traced = new WeakMap();

/**
 * The moves of a walk, their edges, and the square on which it ends.
 * @param {Board} board
 * @param {Walk} walk
 */
export function trace(board, walk) {
  const known = traced.get(walk);
  if (known) return known;
  let end = walk.start;
  const moves = Array.from(walk.moves, (letter) => {
    const move = moveOf(end, LETTERS.indexOf(letter));
    end = squareAfter(board, move);
    return move;
  });
  const found = { moves, edges: moves.map((move) => edgeOfMove(board, move)), end };
  traced.set(walk, found);
  return found;
}

/**
 * The bounding box of some squares, or null if there are none. The box's `right` and `bottom` are exclusive.
 * @type {(board: Board, squares: readonly number[]) => Box | null}
 */
export function boundsOf(board, squares) {
  if (squares.length === 0) return null;
  const box = { left: board.cols, top: board.rows, right: 0, bottom: 0 };
  for (const square of squares) {
    const { x, y } = pointOf(board, square);
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x + 1)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y + 1)];
  }
  return box;
}

/**
 * An object that maps each `part` in `PARTS` to `value(part)`.
 * @template T
 * @param {(part: Part) => T} value
 */
export const byPart = (value) =>
  /** @type {Record<Part, T>} */ (Object.fromEntries(PARTS.map((part) => [part, value(part)])));

/** @type {(sketch: Sketch) => Board} */
export const fromSketch = (sketch) => ({ ...sketch, ...byPart((part) => new Set(sketch[part])) });

/** @type {(board: Board) => Sketch} */
export const toSketch = (board) => ({ ...board, ...byPart((part) => [...board[part]]) });

/** @type {(rows: number, cols: number) => Board} */
export const blank = (rows, cols) => ({ rows, cols, tour: false, ...byPart(() => new Set()) });
