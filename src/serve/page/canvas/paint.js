// Paints a board and a *scene* on a canvas. A scene is a list of layers that are painted with the board, such as a
// route or some shaded regions.

import { asked, usesDoors } from "../board/goal.js";
import { Brush } from "./brush.js";
import { paintLayer } from "./shapes.js";

/** @import {Board, Layer, Scene} from "../types.js" */
/** @import {Camera} from "./camera.js" */

/** The least distance between two row or column numbers, in CSS pixels. Closer numbers would overlap. */
const TICK_ROOM = 24;
/** If a layer has one of these shapes, it is painted on top of the other layers. */
const TOPMOST = ["discs", "boxes", "halos", "robot"];

/**
 * The layers that show the board itself, such as its walls, its start squares and its doors (gaps in the outer wall).
 * The layers in `under` are painted below the scene, and the layers in `over` are painted above it.
 * @type {(board: Board, scene: Scene) => {under: Layer[], over: Layer[]}}
 */
export function ownLayers(board, { fadesLinks: isFaint }) {
  const [{ starts, ends }, hasDoors] = [asked(board), usesDoors(board)];
  const unused = board.tour ? "door, unused since both ends are marked" : "door, used only in a tour";
  const idle = { isFaint: true, meaning: "start or end, used only in a tour" };
  return {
    under: [
      { shape: "walls", ink: "block", items: [...board.walls] },
      { shape: "bold", ink: "pencil", items: [...board.lines], isFaint, meaning: "your lines" },
      { shape: "crosses", ink: "pencil", items: [...board.crosses], isFaint, meaning: "your crosses" },
    ],
    over: [
      { shape: "doors", ink: "calm", items: [...board.doors], isFaint: !hasDoors, meaning: hasDoors ? "door" : unused },
      { shape: "pins", ink: "pencil", items: [...board.starts].filter((it) => !starts.has(it)), letter: "S", ...idle },
      { shape: "pins", ink: "pencil", items: [...board.ends].filter((it) => !ends.has(it)), letter: "E", ...idle },
      { shape: "pins", ink: "pencil", items: [...starts], letter: "S" },
      { shape: "pins", ink: "pencil", items: [...ends], letter: "E" },
    ],
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Board} board
 * @param {Camera} camera
 * @param {Scene} scene
 */
export function paint(canvas, board, camera, scene) {
  const brush = new Brush(canvas, board, camera);
  const { under, over } = ownLayers(board, scene);
  const draw = (/** @type {Layer[]} */ layers) => layers.forEach((layer) => paintLayer(brush, layer));
  const areas = scene.layers.filter((layer) => layer.shape === "area");
  brush.dip("square");
  brush.fillSquares(0, 0, board.cols, board.rows);
  if (brush.isDetailed) paintGrid(brush, scene.chequered ?? false);
  draw(areas);
  brush.dip("block");
  brush.each(board.blocks, 0, (x, y) => brush.fillSquares(x, y));
  brush.context.lineWidth = (brush.isDetailed ? 2 : 1) * brush.pixel;
  brush.context.strokeRect(brush.x(0), brush.y(0), brush.x(board.cols) - brush.x(0), brush.y(board.rows) - brush.y(0));
  draw([...under, ...scene.layers.filter((layer) => layer.shape !== "area" && !TOPMOST.includes(layer.shape)), ...over]);
  draw(
    areas.flatMap(({ ink, items, letter }) =>
      letter ? { shape: "labels", ink, items: items.slice(0, 1), texts: [letter] } : [],
    ),
  );
  draw(scene.layers.filter((layer) => TOPMOST.includes(layer.shape)));
  return brush;
}

/** @type {(brush: Brush, chequered: boolean) => void} */
function paintGrid(brush, chequered) {
  const { left, top, right, bottom } = brush.seen;
  brush.dip("chequer");
  for (let y = top; chequered && y < bottom; y++) {
    for (let x = left + ((left + y + 1) & 1); x < right; x += 2) brush.fillSquares(x, y);
  }
  brush.dip("grid");
  const [width, height] = [brush.x(right) - brush.x(left), brush.y(bottom) - brush.y(top)];
  for (let x = left + 1; x < right; x++) brush.context.fillRect(brush.x(x), brush.y(top), 1, height);
  for (let y = top + 1; y < bottom; y++) brush.context.fillRect(brush.x(left), brush.y(y), width, 1);
}

/**
 * Paints the column numbers above the board and the row numbers to its left. If the top or the left side of the board
 * is scrolled out of view, the numbers stay at the edge of the canvas.
 * @param {Brush} brush
 */
export function paintRulers(brush) {
  const { pixel, side, seen, context } = brush;
  const tick = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((squares) => squares * side >= TICK_ROOM * pixel) ?? 1000;
  const [above, beside] = [Math.max(brush.y(0) - 13 * pixel, 9 * pixel), Math.max(brush.x(0) - 15 * pixel, 13 * pixel)];
  brush.dip("stage", 0.9);
  if (brush.y(0) < 18 * pixel) context.fillRect(0, 0, context.canvas.width, 18 * pixel);
  if (brush.x(0) < 26 * pixel) context.fillRect(0, 0, 26 * pixel, context.canvas.height);
  brush.dip("muted");
  for (let x = Math.ceil(seen.left / tick) * tick; x < seen.right; x += tick) {
    if (brush.x(x + 0.5) > 26 * pixel) brush.write(String(x), brush.x(x + 0.5), above, 11 * pixel, 400);
  }
  for (let y = Math.ceil(seen.top / tick) * tick; y < seen.bottom; y += tick) {
    if (brush.y(y + 0.5) > 18 * pixel) brush.write(String(y), beside, brush.y(y + 0.5), 11 * pixel, 400);
  }
}

/**
 * Sizes a canvas for `width` by `height` CSS pixels.
 * @type {(canvas: HTMLCanvasElement, width: number, height: number) => HTMLCanvasElement}
 */
export function sized(canvas, width, height) {
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  return canvas;
}
