// The edits that can be made to a board. Each edit returns a new board, or the same object if nothing changes.
//
// An edge between two squares may have a wall, a *line* (the route must use the edge) or a *cross* (the route must not
// use it). A *door* is a gap in the board's outer wall, at which a tour may begin or end.

import { blank, contains, edgeFrom, endsOf, lostIn, moveOf, pointOf, squareAt, stepped, usedIn } from "./grid.js";

/** @import {Board, Limits, Part} from "../types.js" */
/** @typedef {"walls" | "lines" | "crosses"} EdgePart */

/** @type {readonly EdgePart[]} */
const EDGE_PARTS = ["walls", "lines", "crosses"];
const WAYS = [0, 1, 2, 3];

/** @type {(board: Board, part: Part, items: Iterable<number>, present: boolean) => Board} */
function withItems(board, part, items, present) {
  const changed = [...items].filter((item) => board[part].has(item) !== present);
  if (changed.length === 0) return board;
  const set = new Set(board[part]);
  for (const item of changed) set[present ? "add" : "delete"](item);
  return { ...board, [part]: set };
}

/**
 * Blocks or opens squares. Blocking a square also removes any start, end or door on that square, and any wall, line or
 * cross on its edges.
 * @type {(board: Board, squares: number[], blocked: boolean) => Board}
 */
export function setBlocked(board, squares, blocked) {
  let next = withItems(board, "blocks", squares, blocked);
  if (!blocked) return next;
  const edges = squares.flatMap((square) => WAYS.flatMap((way) => edgeFrom(board, pointOf(board, square), way) ?? []));
  const doors = squares.flatMap((square) => WAYS.map((way) => moveOf(square, way)));
  for (const part of EDGE_PARTS) next = withItems(next, part, edges, false);
  next = withItems(withItems(next, "starts", squares, false), "ends", squares, false);
  return withItems(next, "doors", doors, false);
}

/**
 * Adds or removes walls, lines or crosses. An edge holds at most one of the three, so a new wall, line or cross
 * replaces an existing line or cross. Nothing is added to an edge that has a wall or touches a blocked square.
 * @type {(board: Board, part: EdgePart, edges: number[], present: boolean) => Board}
 */
export function setEdges(board, part, edges, present) {
  if (!present) return withItems(board, part, edges, false);
  const free = edges.filter(
    (edge) => !board.walls.has(edge) && !endsOf(board, edge).some((end) => board.blocks.has(end)),
  );
  return EDGE_PARTS.reduce((next, other) => withItems(next, other, free, other === part), board);
}

/**
 * Draws the results of a deduction. Each number in `facts` encodes an edge and says whether the edge is used or ruled
 * out. A used edge gets a line, and a ruled-out edge gets a cross.
 * @type {(board: Board, facts: number[]) => Board}
 */
export const drawFacts = (board, facts) =>
  setEdges(setEdges(board, "lines", usedIn(facts), true), "crosses", lostIn(facts), true);

/** @type {(board: Board, edges: number[]) => Board} */
export const erase = (board, edges) => withItems(withItems(board, "lines", edges, false), "crosses", edges, false);

/** @type {(board: Board) => Board} */
export const eraseAll = (board) => erase(board, [...board.lines, ...board.crosses]);

/**
 * Adds or removes a mark that says where the route starts or ends. A circuit has only one start, so a new start
 * replaces the old start. A tour can have several possible starts and several possible ends, but no square can have
 * both marks. If an end is added, the board asks for a tour from then on.
 * @type {(board: Board, part: "starts" | "ends", square: number) => Board}
 */
export function toggleMark(board, part, square) {
  if (board.blocks.has(square)) return board;
  if (board[part].has(square)) return withItems(board, part, [square], false);
  const cleared = withItems(board, part === "starts" ? "ends" : "starts", [square], false);
  if (part === "starts" && !board.tour) return { ...cleared, starts: new Set([square]) };
  return { ...withItems(cleared, part, [square], true), tour: true };
}

/** @type {(board: Board, door: number) => Board} */
export function toggleDoor(board, door) {
  if (board.blocks.has(door >> 2)) return board;
  return board.doors.has(door)
    ? withItems(board, "doors", [door], false)
    : { ...withItems(board, "doors", [door], true), tour: true };
}

/** @type {(board: Board, tour: boolean) => Board} */
export const setGoal = (board, tour) => (tour === board.tour ? board : { ...board, tour });

/**
 * Returns a message that says why the page cannot show a board of this size, or `undefined` if the size is valid.
 * @type {(rows: number, cols: number, limits: Limits) => string | undefined}
 */
export function faultOfSize(rows, cols, { squares, side }) {
  if (![rows, cols].every((count) => Number.isInteger(count) && count >= 1))
    return "rows and columns must be whole numbers, at least 1";
  if (rows * cols <= squares && Math.max(rows, cols) <= side) return undefined;
  const most = `${squares.toLocaleString("en")} squares and up to ${side.toLocaleString("en")} rows or columns`;
  return `a board of ${rows}×${cols} is too large for the page, which shows up to ${most}; use the command line for it`;
}

/**
 * Changes the size, keeping the top left corner in place. Anything outside the new board is dropped. A door is also
 * dropped if it would now be in the interior of the board.
 * @type {(board: Board, rows: number, cols: number) => Board}
 */
export function resize(board, rows, cols) {
  if (rows === board.rows && cols === board.cols) return board;
  const next = blank(rows, cols);
  /** @type {(part: Part, move: (item: number) => number | undefined) => Set<number>} */
  const moved = (part, move) => new Set([...board[part]].flatMap((item) => move(item) ?? []));
  const square = (/** @type {number} */ old) => {
    const at = pointOf(board, old);
    return contains(next, at) ? squareAt(next, at) : undefined;
  };
  const edge = (/** @type {number} */ old) => edgeFrom(next, pointOf(board, old >> 1), old & 1);
  const door = (/** @type {number} */ old) => {
    const [at, way] = [pointOf(board, old >> 2), old & 3];
    return contains(next, at) && !contains(next, stepped(at, way)) ? moveOf(squareAt(next, at), way) : undefined;
  };
  return {
    ...next,
    tour: board.tour,
    blocks: moved("blocks", square),
    starts: moved("starts", square),
    ends: moved("ends", square),
    walls: moved("walls", edge),
    lines: moved("lines", edge),
    crosses: moved("crosses", edge),
    doors: moved("doors", door),
  };
}
