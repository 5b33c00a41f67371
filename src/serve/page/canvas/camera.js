// A camera says which part of the board is in view, and at what zoom. Its `x` and `y` give the position of the board's
// top left corner on the canvas. Its `scale` is the width of a square. All three are in CSS pixels.

/** @import {Board, Box, Point} from "../types.js" */
/** @typedef {{x: number, y: number, scale: number}} Camera */
/** @typedef {{width: number, height: number}} Size */

/** The space around the board, in CSS pixels. Row and column numbers, and doors in the outer wall, are drawn there. */
const MARGIN = 28;
/** The largest `scale` for a board that is fitted to the window. This limit keeps a tiny board from looking huge. */
const LARGEST_FITTED = 72;
/** The largest `scale` to which the user can zoom. */
const LARGEST = 120;
/** The smallest `scale` at which squares are easy to read. `showing` zooms in to this scale if it can. */
const LEGIBLE = 14;

/** @type {(board: Board) => Box} */
export const wholeOf = ({ rows, cols }) => ({ left: 0, top: 0, right: cols, bottom: rows });

/** @type {(box: Box, size: Size, margin?: number) => number} */
function scaleFor({ left, top, right, bottom }, { width, height }, margin = MARGIN) {
  const room = (/** @type {number} */ pixels) => Math.max(pixels - 2 * margin, margin);
  return Math.min(room(width) / (right - left), room(height) / (bottom - top), LARGEST_FITTED);
}

/** @type {(box: Box, size: Size, scale: number) => Camera} */
function centred({ left, top, right, bottom }, { width, height }, scale) {
  return { x: (width - scale * (left + right)) / 2, y: (height - scale * (top + bottom)) / 2, scale };
}

/** @type {(box: Box, size: Size, margin?: number) => Camera} */
export const filledBy = (box, size, margin) => centred(box, size, scaleFor(box, size, margin));

/** @type {(board: Board, size: Size, margin?: number) => Camera} */
export const fitted = (board, size, margin) => filledBy(wholeOf(board), size, margin);

/** @type {(camera: Camera, pixel: Point) => Point} */
export const toBoard = ({ x, y, scale }, pixel) => ({ x: (pixel.x - x) / scale, y: (pixel.y - y) / scale });

/**
 * Zooms by `factor`, keeping the pixel `about` fixed, and then pans by `shift`. Some of the board always stays in view.
 * @type {(camera: Camera, board: Board, size: Size, change: {factor: number, about: Point, shift: Point}) => Camera}
 */
export function moved(camera, board, size, { factor, about, shift }) {
  const scale = Math.min(Math.max(camera.scale * factor, scaleFor(wholeOf(board), size) / 2), LARGEST);
  const fixed = toBoard(camera, about);
  /** @type {(corner: number, squares: number, pixels: number) => number} */
  const inSight = (corner, squares, pixels) =>
    Math.min(Math.max(corner, 2 * MARGIN - squares * scale), pixels - 2 * MARGIN);
  return {
    x: inSight(about.x - fixed.x * scale + shift.x, board.cols, size.width),
    y: inSight(about.y - fixed.y * scale + shift.y, board.rows, size.height),
    scale,
  };
}

/**
 * A camera that shows all of `box`, at a legible scale if possible. Returns `camera` unchanged if it already shows all
 * of `box` and zooming in is not worthwhile.
 * @type {(camera: Camera, box: Box, size: Size) => Camera}
 */
export function showing(camera, box, size) {
  const scale = Math.min(Math.max(camera.scale, LEGIBLE), scaleFor(box, size));
  const [first, last] = [toBoard(camera, { x: 0, y: 0 }), toBoard(camera, { x: size.width, y: size.height })];
  const isSeen = first.x <= box.left && first.y <= box.top && last.x >= box.right && last.y >= box.bottom;
  // Zooming in hides other parts of the board, so it is worthwhile only if the squares become at least twice as large.
  return isSeen && camera.scale > 0.5 * scale ? camera : centred(box, size, scale);
}
