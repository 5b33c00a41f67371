// The canvas that shows the board. This module holds the current scene (the layers to paint), the camera (zoom and
// position), and the highlights that follow the mouse pointer and the keyboard cursor.

import { find, part } from "../dom.js";
import { filledBy, fitted, moved, showing, toBoard } from "./camera.js";
import { boundsOf } from "../board/grid.js";
import { board, onEdit } from "../board/history.js";
import { showLegend } from "./legend.js";
import { ownLayers, paint, paintRulers, sized } from "./paint.js";
import { paintLayer } from "./shapes.js";

/** @import {Box, Layer, Point, Scene} from "../types.js" */
/** @import {Camera} from "./camera.js" */

/**
 * If the last paint took at least this long, panning and zooming do not repaint the board. Instead, the old image is
 * shifted and scaled until the movement stops. With a larger value, more boards would stay sharp while they move, but
 * the movement would be jerky.
 */
const SLOW_MS = 25;
/** The shifted image is replaced by a fresh paint once the camera has been still for this long. */
const REST_MS = 120;

export const surface = part("board");
const canvas = find("canvas", HTMLCanvasElement);
const dark = matchMedia("(prefers-color-scheme: dark)");

/** @type {Scene} */
let scene = { layers: [] };
/** @type {{spotlight: Layer[], cursor: Point | null}} */
const pointing = { spotlight: [], cursor: null };
/** @type {Camera | null} The camera after a pan or zoom, or null while the whole board is fitted to the window. */
let chosen = null;
let painted = { camera: { x: 0, y: 0, scale: 1 }, took: 0 };
let frame = 0;
/** @type {number | undefined} */
let rest;

const size = () => ({ width: surface.clientWidth, height: surface.clientHeight });
export const camera = () => chosen ?? fitted(board(), size());
export const isFitted = () => chosen === null;
export const hasCursor = () => pointing.cursor !== null;

function paintNow() {
  const [began, from] = [performance.now(), camera()];
  frame = 0;
  const brush = paint(sized(canvas, size().width, size().height), board(), from, scene);
  for (const layer of pointing.spotlight) paintLayer(brush, layer);
  if (pointing.cursor) {
    const { x, y } = pointing.cursor;
    for (const [ink, width] of /** @type {const} */ ([
      ["square", 6],
      ["route", 3],
    ])) {
      brush.dip(ink);
      brush.context.lineWidth = width * brush.pixel;
      brush.context.strokeRect(brush.x(x), brush.y(y), brush.side, brush.side);
    }
  }
  paintRulers(brush);
  canvas.style.transform = "";
  canvas.dataset.camera = `${from.x} ${from.y} ${from.scale}`;
  painted = { camera: from, took: performance.now() - began };
}

function repaint() {
  frame ||= requestAnimationFrame(paintNow);
}

/** @param {Scene} next */
export function show(next) {
  scene = next;
  const { under, over } = ownLayers(board(), scene);
  showLegend([...under, ...scene.layers, ...over], dark.matches);
  repaint();
}

/** @param {Partial<typeof pointing>} change */
export function point(change) {
  Object.assign(pointing, change);
  repaint();
}

export function fit() {
  chosen = null;
  repaint();
}

/** @param {Box} box The part of the board to show as large as possible. */
export function enlarge(box) {
  chosen = filledBy(box, size());
  repaint();
}

/**
 * Zooms by `factor`, and then pans by `shift`. The zoom is centred on the pixel `about`, which defaults to the middle
 * of the canvas.
 * @param {{factor?: number, about?: Point, shift?: Point}} change
 */
export function move({ factor = 1, about = { x: size().width / 2, y: size().height / 2 }, shift = { x: 0, y: 0 } }) {
  chosen = moved(camera(), board(), size(), { factor, about, shift });
  if (painted.took < SLOW_MS) return repaint();
  const stretch = chosen.scale / painted.camera.scale;
  const [x, y] = [chosen.x - stretch * painted.camera.x, chosen.y - stretch * painted.camera.y];
  canvas.style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
  clearTimeout(rest);
  rest = setTimeout(repaint, REST_MS);
}

/** @param {readonly number[]} squares The squares to bring into view, if they are not already visible. */
export function reveal(squares) {
  const [box, from] = [boundsOf(board(), squares), camera()];
  const next = box ? showing(from, box, size()) : from;
  if (next !== from) chosen = next;
  repaint();
}

/** @param {MouseEvent} event */
export function pixelOf({ clientX, clientY }) {
  const { left, top } = surface.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @param {MouseEvent} event */
export const placeOf = (event) => toBoard(camera(), pixelOf(event));

let shape = "";
onEdit(() => {
  const next = `${board().rows}x${board().cols}`;
  if (next !== shape) [chosen, pointing.cursor] = [null, null];
  [shape, pointing.spotlight] = [next, []];
});
new ResizeObserver(paintNow).observe(surface);
dark.addEventListener("change", () => show(scene));
