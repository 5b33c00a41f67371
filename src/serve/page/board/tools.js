// The tools for editing the board, and their effects on squares and edges.

import { part, write } from "../dom.js";
import { refresh } from "../refresh.js";
import { setBlocked, setEdges, toggleDoor, toggleMark } from "./edits.js";
import { contains, edgeFrom, moveOf, squareAt } from "./grid.js";

/** @import {Board, Point} from "../types.js" */

const ADVICE = {
  blocks: "Click or drag to block squares, or to open them.",
  walls: "Click or drag along a grid line to draw walls. Click the outer wall to make a door for a tour.",
  lines: "Drag from square to square to draw a line that the route must use.",
  crosses: "Click between two squares to rule that edge out.",
  starts: "Click a square to start there. For a tour, you can mark several possible starts, or none.",
  ends: "Click a square to end a tour there. You can mark several possible ends, or none.",
  move: "Drag to move the board. With any tool, scroll or pinch to zoom.",
};

/** @typedef {keyof typeof ADVICE} Tool */

const radios = [...part("tools").querySelectorAll("input")];

/** The tools, in the order of their shortcut keys: 1, 2 and so on. */
export const TOOLS = radios.map((radio) => /** @type {Tool} */ (radio.value));

export const tool = () => TOOLS[radios.findIndex((radio) => radio.checked)];

/** @param {Tool} chosen */
function take(chosen) {
  radios[TOOLS.indexOf(chosen)].checked = true;
  part("board").dataset.tool = chosen;
  write(part("advice"), ADVICE[chosen]);
  refresh();
}

/** @type {Tool | null} The tool to restore after `lendTool` has selected a temporary tool, or null. */
let putAside = null;
let choices = 0;

/** The number of times that the user has chosen a tool. */
export const toolChoices = () => choices;

/** @param {Tool} chosen */
export function chooseTool(chosen) {
  [putAside, choices] = [null, choices + 1];
  take(chosen);
}

/**
 * Selects a tool temporarily. A tab of the page calls this to select the tool that is most useful in that tab.
 * @param {Tool | null} lent The tool to select, or null to restore the tool that the user last chose.
 */
export function lendTool(lent) {
  if (!lent && !putAside) return;
  const own = putAside ?? tool();
  putAside = lent && own;
  take(lent ?? own);
}

/** @type {(chosen: Tool) => chosen is "walls" | "lines" | "crosses"} */
export const isForEdges = (chosen) => chosen === "walls" || chosen === "lines" || chosen === "crosses";

/**
 * One click or drag with the current tool. The first square or edge that a stroke touches decides whether the whole
 * stroke adds or removes. For example, the wall tool removes walls if the stroke starts on a wall.
 */
export class Stroke {
  tool = tool();
  /** @type {boolean | undefined} */
  adds;

  /** @type {(board: Board, at: Point) => Board} */
  onSquare(board, at) {
    if (!contains(board, at)) return board;
    const square = squareAt(board, at);
    if (this.tool === "starts" || this.tool === "ends") return toggleMark(board, this.tool, square);
    return this.tool === "blocks" ? setBlocked(board, [square], (this.adds ??= !board.blocks.has(square))) : board;
  }

  /** @type {(board: Board, at: Point, way: number) => Board} */
  onEdge(board, at, way) {
    const edge = edgeFrom(board, at, way);
    if (edge === undefined || !isForEdges(this.tool)) return board;
    return setEdges(board, this.tool, [edge], (this.adds ??= !board[this.tool].has(edge)));
  }

  /**
   * Applies the tool to one side of a square. If that side is on the board's outer wall, the wall tool adds or
   * removes a door (a gap in the outer wall).
   * @type {(board: Board, at: Point, way: number) => Board}
   */
  onSide(board, at, way) {
    const isDoor = this.tool === "walls" && contains(board, at) && edgeFrom(board, at, way) === undefined;
    return isDoor ? toggleDoor(board, moveOf(squareAt(board, at), way)) : this.onEdge(board, at, way);
  }
}

part("tools").addEventListener("change", () => chooseTool(tool()));
chooseTool(tool());
