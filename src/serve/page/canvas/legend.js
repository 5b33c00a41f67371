// The legend under the board. The board's picture is made of layers, each with one shape and one colour. The legend
// shows a small sample of each layer, painted by the same code as the layer itself.

import { fill, make, part } from "../dom.js";
import { Brush } from "./brush.js";
import { blank } from "../board/grid.js";
import { sized } from "./paint.js";
import { paintLayer } from "./shapes.js";

/** @import {Layer} from "../types.js" */

const [WIDTH, HEIGHT] = [26, 18];
const ON_SQUARES = ["area", "rooms", "labels", "discs", "boxes", "halos", "pins", "rings", "opened", "closed", "robot"];

/** @param {Layer} layer */
function sample(layer) {
  const canvas = sized(make("canvas", { ariaHidden: "true" }), WIDTH, HEIGHT);
  const onEdge = layer.shape === "dominoes" ? { x: 0, y: 2, scale: 13 } : { x: -9, y: -2, scale: 22 };
  const camera = ON_SQUARES.includes(layer.shape) ? { x: 5, y: 1, scale: 16 } : onEdge;
  paintLayer(new Brush(canvas, blank(1, 2), camera), { ...layer, items: [0], texts: layer.shape === "labels" ? ["1"] : [] });
  return canvas;
}

/**
 * @param {Layer[]} layers
 * @param {boolean} isDark
 */
export function showLegend(layers, isDark) {
  const entries = new Map(
    layers.filter((layer) => layer.meaning && layer.items.length > 0).map((layer) => [layer.meaning, layer]),
  );
  const sources = [...entries.values()].flatMap(({ meaning, shape, ink, isFaint }) => [meaning, shape, ink, isFaint]);
  fill(part("legend"), [isDark, ...sources], () =>
    [...entries].map(([meaning, layer]) => make("li", {}, sample(layer), meaning ?? "")),
  );
}
