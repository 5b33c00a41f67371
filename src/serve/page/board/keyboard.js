// Keyboard control: a cursor on the board, and the page's shortcuts. For screen readers, this module also writes a
// description of the square under the cursor.

import { isTyping, part, write } from "../dom.js";
import { toBoard } from "../canvas/camera.js";
import { COMPASS, contains, edgeFrom, moveOf, nameOf, squareAt, stepped } from "./grid.js";
import { board, edit, redo, undo } from "./history.js";
import { camera, fit, hasCursor, move, point, reveal, surface } from "../canvas/stage.js";
import { Stroke, TOOLS, chooseTool, isForEdges } from "./tools.js";

/** @import {Board, Point} from "../types.js" */

const ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
/** The number of squares that the cursor moves when the control key is held. */
const STRIDE = 10;
export const ZOOM_STEP = 1.5;

/** @type {Point | null} */
let cursor = null;

/** @type {(on: Board, at: Point) => Point} */
const within = (on, { x, y }) => ({
  x: Math.min(Math.max(x, 0), on.cols - 1),
  y: Math.min(Math.max(y, 0), on.rows - 1),
});

/**
 * Moves the cursor to the square `at`, and hides the cursor until a key is pressed. This lets the arrow keys continue
 * from the square that the user last pointed at.
 * @param {Point} at
 */
export function parkCursor(at) {
  cursor = at;
  point({ cursor: null });
}

/** The cursor's square. If the cursor has not been placed yet, this is the top left square of the view. */
function here() {
  const corner = toBoard(camera(), { x: 0, y: 0 });
  return within(board(), cursor ?? { x: Math.ceil(corner.x), y: Math.ceil(corner.y) });
}

/** @type {(on: Board, at: Point) => string} */
function describe(on, at) {
  const square = squareAt(on, at);
  const words = [nameOf(on, square), on.blocks.has(square) ? "blocked" : "open"];
  if (on.starts.has(square)) words.push("start");
  if (on.ends.has(square)) words.push("end");
  COMPASS.forEach((side, way) => {
    const edge = edgeFrom(on, at, way) ?? -1;
    if (on.walls.has(edge)) words.push(`wall ${side}`);
    if (on.lines.has(edge)) words.push(`line ${side}`);
    if (on.crosses.has(edge)) words.push(`cross ${side}`);
    if (on.doors.has(moveOf(square, way))) words.push(`door ${side}`);
  });
  return words.join(", ");
}

/** @param {Point} at */
function goTo(at) {
  cursor = within(board(), at);
  point({ cursor });
  reveal([squareAt(board(), cursor)]);
  write(part("cursor"), describe(board(), cursor));
}

/**
 * Applies the selected editing tool to the edge or square next to the cursor, in direction `way`. Unless the tool draws
 * walls, also moves the cursor one square in that direction.
 * @param {number} way
 */
function drawTowards(way) {
  const [stroke, from] = [new Stroke(), here()];
  const to = stepped(from, way);
  edit(isForEdges(stroke.tool) ? stroke.onSide(board(), from, way) : stroke.onSquare(board(), to));
  goTo(stroke.tool === "walls" || !contains(board(), to) ? from : to);
}

surface.addEventListener("keydown", (event) => {
  const way = ARROWS.indexOf(event.key);
  if (event.altKey || (way < 0 && event.key !== " " && event.key !== "Enter")) return;
  event.preventDefault();
  if (!hasCursor() && (way < 0 || event.shiftKey)) {
    // The key would edit the board, but the cursor is hidden. Show the cursor instead of editing, so that the user can
    // see which square the next key will change.
    goTo(here());
  } else if (way < 0) {
    edit(new Stroke().onSquare(board(), here()));
    goTo(here());
  } else if (event.shiftKey) {
    drawTowards(way);
  } else {
    const stride = event.ctrlKey || event.metaKey ? STRIDE : 1;
    goTo(Array.from({ length: stride }).reduce((/** @type {Point} */ at) => stepped(at, way), here()));
  }
});

surface.addEventListener("focus", () => {
  if (surface.matches(":focus-visible") && !surface.matches(":active")) goTo(here());
});
surface.addEventListener("blur", () => point({ cursor: null }));

/** @type {Record<string, (() => void) | undefined>} */
const SHORTCUTS = {
  "+": () => move({ factor: ZOOM_STEP }),
  "=": () => move({ factor: ZOOM_STEP }),
  "-": () => move({ factor: 1 / ZOOM_STEP }),
  0: fit,
  ...Object.fromEntries(TOOLS.map((tool, index) => [index + 1, () => chooseTool(tool)])),
};

addEventListener("keydown", (event) => {
  if (isTyping() || event.altKey) return;
  /** @type {typeof SHORTCUTS} */
  const withControl = { z: event.shiftKey ? redo : undo, y: redo };
  const action = event.ctrlKey || event.metaKey ? withControl[event.key.toLowerCase()] : SHORTCUTS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
