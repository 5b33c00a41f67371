// Mouse, pen and touch input on the board. A single pointer applies the current tool. To pan the board, the user drags
// with two fingers, or with any mouse button except the main one.
//
// Touch is special for the tools that edit squares rather than edges. With these tools, a one-finger swipe scrolls and
// does not edit. To block several squares in one drag, the user must first hold the finger still.

import { repeatsPress } from "../clicks.js";
import { EAST, NORTH, SOUTH, WEST, contains, squareAt, stepped } from "./grid.js";
import { amend, board, edit, retract } from "./history.js";
import { parkCursor } from "./keyboard.js";
import { isFitted, move, pixelOf, placeOf, surface } from "../canvas/stage.js";
import { Stroke, isForEdges, tool } from "./tools.js";

/** @import {Board, Point} from "../types.js" */

/**
 * If a pointer moves fewer pixels than this, the gesture is a tap and not a drag. A larger value tolerates a shakier
 * hand, but makes a drag start later.
 */
const SLOP = 6;
/**
 * If a tap lands outside the board, but within this distance of it, the tap counts as a tap on the outer wall. The
 * distance is measured in squares. A larger value makes it easier to add a door to that wall, on purpose or by
 * accident.
 */
const RIM = 0.4;
/**
 * If a finger is held still for this long before it moves, the drag blocks squares instead of scrolling. A shorter time
 * would turn slow swipes into edits.
 */
const HOLD_MS = 350;

/** @type {Map<number, Point>} The position, in pixels, of each pointer that is down. */
const pointers = new Map();
/** @type {{stroke: Stroke, began: PointerEvent, node: Point, hasEdited: boolean} | null} */
let drawing = null;
/** @type {number | null} While a finger scrolls the page, its y coordinate in the window. */
let scrolling = null;
/** @type {((square: number | null) => void)[]} */
const hoverListeners = [];
/** @type {number | null} */
let hovered = null;

/** @param {(square: number | null) => void} listener */
export function onHover(listener) {
  hoverListeners.push(listener);
}

/** @type {(place: Point) => Point} */
const squareUnder = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });

/**
 * The grid point that a stroke (one click or drag) has reached. For most tools, this is the square under the pointer.
 * For the wall tool, it is the nearest corner of a square, since walls are drawn from corner to corner.
 * @type {(stroke: Stroke, place: Point) => Point}
 */
const nodeUnder = (stroke, { x, y }) => squareUnder(stroke.tool === "walls" ? { x: x + 0.5, y: y + 0.5 } : { x, y });

/** @type {(dx: number, dy: number) => number} */
function wayOf(dx, dy) {
  if (Math.abs(dx) >= Math.abs(dy)) return dx > 0 ? EAST : WEST;
  return dy > 0 ? SOUTH : NORTH;
}

/**
 * Replaces the board by `next`, as part of the current stroke. All the changes of one stroke form a single undo step.
 * @param {Board} next
 */
function apply(next) {
  if (!drawing || next === board()) return;
  (drawing.hasEdited ? amend : edit)(next);
  drawing.hasEdited = true;
}

/** @type {(stroke: Stroke, on: Board, from: Point, way: number) => Board} */
function along(stroke, on, from, way) {
  const to = stepped(from, way);
  if (stroke.tool === "blocks") return stroke.onSquare(on, to);
  if (stroke.tool !== "walls") return stroke.onEdge(on, from, way);
  // `from` and `to` are corners, and corner (x, y) is the top left corner of square (x, y). A horizontal wall is the
  // north side of the square that has the same coordinates as the wall's left end. A vertical wall is the west side of
  // the square that has the same coordinates as the wall's top end.
  return stroke.onEdge(on, way === EAST || way === SOUTH ? from : to, way === EAST || way === WEST ? NORTH : WEST);
}

/** @param {PointerEvent} event */
function drawTo(event) {
  if (!drawing) return;
  const { stroke, began } = drawing;
  if (!drawing.hasEdited && Math.hypot(event.clientX - began.clientX, event.clientY - began.clientY) < SLOP) return;
  const goal = nodeUnder(stroke, placeOf(event));
  let next = board();
  if (event.pointerType === "touch" && !isForEdges(stroke.tool) && stroke.adds === undefined) {
    if (stroke.tool !== "blocks" || event.timeStamp - began.timeStamp < HOLD_MS) {
      [drawing, scrolling] = [null, isFitted() ? began.clientY : null];
      return;
    }
    next = stroke.onSquare(next, drawing.node);
  }
  while (drawing.node.x !== goal.x || drawing.node.y !== goal.y) {
    const way = wayOf(goal.x - drawing.node.x, goal.y - drawing.node.y);
    next = along(stroke, next, drawing.node, way);
    drawing.node = stepped(drawing.node, way);
  }
  apply(next);
}

/** @type {(stroke: Stroke, place: Point) => Board} */
function tapped(stroke, place) {
  const on = board();
  if (!isForEdges(stroke.tool)) return stroke.onSquare(on, squareUnder(place));
  /** @type {(value: number, squares: number) => number} */
  const inwards = (value, squares) =>
    value < -RIM || value > squares + RIM ? value : Math.min(Math.max(value, 0), squares - 0.5);
  const at = squareUnder({ x: inwards(place.x, on.cols), y: inwards(place.y, on.rows) });
  return stroke.onSide(on, at, wayOf(place.x - at.x - 0.5, place.y - at.y - 0.5));
}

/** The midpoint of the first two pointers that are down, and the distance between them. */
function grip() {
  const [first, second = first] = pointers.values();
  return {
    x: (first.x + second.x) / 2,
    y: (first.y + second.y) / 2,
    span: Math.hypot(first.x - second.x, first.y - second.y),
  };
}

/** @param {number | null} square */
function hover(square) {
  if (square !== hovered) for (const listener of hoverListeners) listener(square);
  hovered = square;
}

/**
 * Removes the focus from any input field, so that the typed value takes effect. Returns whether the board changed as a
 * result, for example because the user had typed a new size.
 */
function commitsEdit() {
  const before = board();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  return board() !== before;
}

surface.addEventListener("pointerdown", (event) => {
  // Ignore the press if it completes a double-click that began on a button of the page. Also ignore it if
  // `commitsEdit` changes the board. In both cases, the user did not aim at the square that is now under the pointer.
  if (repeatsPress(event) || commitsEdit()) return;
  surface.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelOf(event));
  parkCursor(squareUnder(placeOf(event)));
  // A second finger starts a pinch, so undo whatever the first finger drew.
  if (drawing?.hasEdited) retract();
  drawing = scrolling = null;
  if (pointers.size > 1 || event.button !== 0 || tool() === "move") return;
  const stroke = new Stroke();
  drawing = { stroke, began: event, node: nodeUnder(stroke, placeOf(event)), hasEdited: false };
  if (stroke.tool === "blocks" && event.pointerType !== "touch") apply(stroke.onSquare(board(), drawing.node));
});

surface.addEventListener("pointermove", (event) => {
  const at = squareUnder(placeOf(event));
  hover(contains(board(), at) ? squareAt(board(), at) : null);
  if (!pointers.has(event.pointerId)) return;
  const before = grip();
  pointers.set(event.pointerId, pixelOf(event));
  drawTo(event);
  if (drawing) return;
  if (scrolling !== null) {
    scrollBy(0, scrolling - event.clientY);
    scrolling = event.clientY;
    return;
  }
  const after = grip();
  const factor = before.span > 0 ? after.span / before.span : 1;
  move({ factor, about: before, shift: { x: after.x - before.x, y: after.y - before.y } });
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  surface.addEventListener(type, (event) => {
    const isTap = type === "pointerup" && drawing?.stroke.adds === undefined;
    if (drawing && isTap) apply(tapped(drawing.stroke, placeOf(event)));
    pointers.delete(event.pointerId);
    drawing = scrolling = null;
  });
}

surface.addEventListener("pointerleave", () => hover(null));
surface.addEventListener("contextmenu", (event) => event.preventDefault());
surface.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // Browsers report a pinch on a touchpad as wheel events that have `ctrlKey` set and a small `deltaY`.
    move({
      factor: Math.exp(-pixels / (event.ctrlKey ? 150 : 500)),
      about: pixelOf(event),
      shift: { x: -event.deltaX, y: 0 },
    });
  },
  { passive: false },
);
