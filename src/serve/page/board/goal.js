// Decides which of a board's starts, ends and doors are sent to the server. A door is a gap in the outer wall, where a
// tour may start or end. Anything that is not sent is still shown on the board, but faintly. So nothing is lost if the
// user switches from a tour to a circuit and back.

/** @import {Board} from "../types.js" */

/**
 * The board as it is sent to the server. For a circuit, the ends and doors are left out, and at most one start is kept.
 * @type {(board: Board) => Board}
 */
export function asked(board) {
  if (board.tour) return board;
  const starts = new Set(Int32Array.from(board.starts).sort().slice(0, 1));
  return { ...board, starts, ends: new Set(), doors: new Set() };
}

/**
 * Whether the doors affect the route. If the user has marked no start, a tour starts at a door. If the user has marked
 * no end, a tour ends at a door.
 * @type {(board: Board) => boolean}
 */
export const usesDoors = ({ tour, starts, ends }) => tour && (starts.size === 0 || ends.size === 0);
