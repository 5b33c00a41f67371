// Paints the layers that are shown over the board. A *layer* is a list of squares, edges or moves (directed edges) that
// are all painted with one shape and one colour (`ink`). Layers that are shown together should also differ in shape or
// hatching, so that colour-blind users can tell them apart.

import { TINT } from "./brush.js";
import { DX, DY } from "../board/grid.js";

/** @import {Layer} from "../types.js" */
/** @import {Brush} from "./brush.js" */
/** @typedef {(brush: Brush, layer: Layer) => void} Painter */

/**
 * When the squares are tiny, a tinted area is hard to see, so each of its squares also gets a ring. This is done only
 * for an area of at most this many squares, because more rings would hide the board.
 */
const FEW = 30;
/** The opacity of a faint layer. */
const FAINT = 0.3;
/** The opacity of the veil that dims the squares outside a layer. */
const VEIL = 0.6;

/** @type {WeakMap<readonly number[], Set<number>>} */
const sets = new WeakMap();

/** @param {readonly number[]} items */
function setOf(items) {
  const set = sets.get(items) ?? new Set(items);
  sets.set(items, set);
  return set;
}

/** @type {Painter} */
function tint(brush, { ink, items }) {
  brush.dip(ink, brush.isDetailed ? TINT : 2 * TINT);
  brush.each(items, 0, (x, y) => brush.fillSquares(x, y));
}

/** @type {Painter} */
function rim(brush, { ink, items }) {
  const [inside, { cols }] = [setOf(items), brush.board];
  brush.dip(ink);
  brush.stroke(0.05, (segment) =>
    brush.each(items, 0, (x, y, _, square) => {
      if (x === 0 || !inside.has(square - 1)) segment(x, y, x, y + 1);
      if (x === cols - 1 || !inside.has(square + 1)) segment(x + 1, y, x + 1, y + 1);
      if (!inside.has(square - cols)) segment(x, y, x + 1, y);
      if (!inside.has(square + cols)) segment(x, y + 1, x + 1, y + 1);
    }),
  );
}

/** @type {Painter} */
function rooms(brush, layer) {
  tint(brush, layer);
  if (brush.isDetailed) rim(brush, layer);
}

/**
 * Tints and outlines an area. Three inks are special:
 * - "wash" is a neutral background, and gets no outline.
 * - "alarm" shows something wrong, and is also hatched.
 * - "calm" is hatched too, but with the opposite slant.
 * @type {Painter}
 */
function area(brush, layer) {
  const { ink, items } = layer;
  tint(brush, layer);
  if (ink === "wash") return;
  if (!brush.isDetailed) return items.length <= FEW ? rings(brush, layer) : undefined;
  rim(brush, layer);
  if (ink !== "alarm" && ink !== "calm") return;
  brush.dip(ink, 0.45);
  brush.stroke(0.03, (segment) =>
    brush.each(items, 0, (x, y) => {
      const row = (/** @type {number} */ part) => y + (ink === "alarm" ? part : 1 - part);
      segment(x, row(0.5), x + 0.5, row(0));
      segment(x, row(1), x + 1, row(0));
      segment(x + 0.5, row(1), x + 1, row(0.5));
    }),
  );
}

/**
 * Tints and outlines the layer's squares, and dims all other squares.
 * @type {Painter}
 */
function veil(brush, layer) {
  const [clear, { left, top, right, bottom }] = [setOf(layer.items), brush.seen];
  if (clear.size === 0) return;
  brush.dip("square", VEIL);
  for (let y = top; y < bottom; y++) {
    for (let [from, x] = [left, left]; x <= right; x++) {
      if (x < right && !clear.has(y * brush.board.cols + x)) continue;
      if (x > from) brush.fillSquares(from, y, x - from);
      from = x + 1;
    }
  }
  tint(brush, layer);
  rim(brush, layer);
}

/** @type {(width: number, dashes?: number[], opacity?: number) => Painter} */
const edges =
  (width, dashes = [], opacity = 1) =>
  (brush, { ink, items }) => {
    brush.dip(ink, brush.isDetailed || dashes.length === 0 ? opacity : 0.5);
    if (brush.isDetailed) {
      const draw = (/** @type {(...ends: [number, number, number, number]) => void} */ segment) =>
        brush.each(items, 1, (x, y, way) => segment(x + 0.5, y + 0.5, x + 0.5 + DX[way], y + 0.5 + DY[way]));
      return brush.stroke(width, draw, dashes);
    }
    // Rectangles are many times faster than strokes, and a large board may have a quarter of a million edges to draw.
    const thickness = Math.max(Math.round(width * brush.side), 1);
    brush.context.globalAlpha *= Math.min(brush.side / 3, 1);
    brush.each(items, 1, (x, y, way) => {
      const [left, top] = [brush.x(x + 0.5), brush.y(y + 0.5)];
      const [across, down] = [brush.x(x + 0.5 + DX[way]) - left, brush.y(y + 0.5 + DY[way]) - top];
      brush.context.fillRect(left - (thickness >> 1), top - (thickness >> 1), across + thickness, down + thickness);
    });
  };

/** @type {(reach: number, width: number) => Painter} */
const crosses =
  (reach, width) =>
  (brush, { ink, items }) => {
    if (!brush.isDetailed) return;
    brush.dip(ink);
    brush.stroke(width, (segment) =>
      brush.each(items, 1, (x, y, way) => {
        const [midX, midY] = [x + 0.5 + DX[way] / 2, y + 0.5 + DY[way] / 2];
        segment(midX - reach, midY - reach, midX + reach, midY + reach);
        segment(midX - reach, midY + reach, midX + reach, midY - reach);
      }),
    );
  };

/** @type {Painter} */
function walls(brush, { ink, items }) {
  brush.dip(ink);
  brush.stroke(0.13, (segment) => brush.each(items, 1, (x, y, way) => segment(x + DX[way], y + DY[way], x + 1, y + 1)));
}

/**
 * Paints an arrow along each move. `from` and `to` are the positions of the arrow's tail and tip, as fractions of the
 * move's length.
 * @type {(from: number, to: number, head: number, width: number) => Painter}
 */
const arrows =
  (from, to, head, width) =>
  (brush, { ink, items }) => {
    brush.dip(ink);
    brush.stroke(width, (segment) =>
      brush.each(items, 2, (x, y, way) => {
        const [dx, dy] = [DX[way], DY[way]];
        const [tipX, tipY] = [x + 0.5 + to * dx, y + 0.5 + to * dy];
        segment(x + 0.5 + from * dx, y + 0.5 + from * dy, tipX, tipY);
        segment(tipX - head * (dx + dy), tipY - head * (dy + dx), tipX, tipY);
        segment(tipX - head * (dx - dy), tipY - head * (dy - dx), tipX, tipY);
      }),
    );
  };

/** @type {Painter} */
function doors(brush, { ink, items }) {
  /** @type {(width: number, reach: number, length: number) => void} */
  const across = (width, reach, length) =>
    brush.stroke(width, (segment) =>
      brush.each(items, 2, (x, y, way) => {
        const [midX, midY] = [x + 0.5 + reach * DX[way], y + 0.5 + reach * DY[way]];
        segment(midX - length * DY[way], midY - length * DX[way], midX + length * DY[way], midY + length * DX[way]);
      }),
    );
  brush.dip("square");
  across(0.2, 0.5, 0.28);
  arrows(0.36, 0.68, 0.13, 0.06)(brush, { shape: "doors", ink, items });
}

/** @type {Painter} */
function pins(brush, { ink, items, letter }) {
  brush.each(items, 0, (x, y) => {
    brush.dip(ink);
    brush.circle(x, y, letter ? 0.33 : 0.22);
    brush.context.fill();
    brush.dip("square");
    if (letter && brush.isDetailed) brush.write(letter, brush.x(x + 0.5), brush.y(y + 0.5), 0.44 * brush.side);
  });
}

/** @type {Painter} */
function rings(brush, { ink, items }) {
  brush.dip(ink);
  brush.context.lineWidth = Math.max(0.08 * brush.side, 1.5 * brush.pixel);
  brush.each(items, 0, (x, y) => {
    brush.circle(x, y, brush.isDetailed ? 0.38 : (8 * brush.pixel) / brush.side);
    brush.context.stroke();
  });
}

/**
 * Paints each label in a corner of its square, so that it does not cover a line through the square's centre.
 * @type {Painter}
 */
function labels(brush, { ink, items, texts = [] }) {
  if (!brush.isDetailed) return;
  const size = Math.max(0.3 * brush.side, 9 * brush.pixel);
  items.forEach((square, index) =>
    brush.each([square], 0, (x, y) => {
      const [left, top, width] = [brush.x(x), brush.y(y), size * (0.55 + 0.65 * texts[index].length)];
      brush.dip(ink);
      brush.context.beginPath();
      brush.context.roundRect(left, top, width, 1.2 * size, size / 4);
      brush.context.fill();
      brush.dip("square");
      brush.write(texts[index], left + width / 2, top + 0.6 * size, size);
    }),
  );
}

/** @param {Brush} brush */
const sizeOfBadges = ({ side, pixel }) => Math.min(Math.max(0.34 * side, 10 * pixel), 15 * pixel);

/**
 * Returns the position of a badge's centre, in pixels. A *badge* is a short text in a disc or a box. If the badge would
 * cover the marker of the route's start or end, the badge is moved aside.
 * @type {(brush: Brush, item: number) => [number, number]}
 */
function placeOfBadge(brush, item) {
  const [square, corner, { cols, starts, ends }] = [item >> 1, item & 1, brush.board];
  const isMarked = !corner && (starts.has(square) || ends.has(square));
  const aside = isMarked ? 0.7 * (Math.max(0.33 * brush.side, 4 * brush.pixel) + 0.75 * sizeOfBadges(brush)) : 0;
  const [x, y] = [square % cols, Math.floor(square / cols)].map((at) => at + 0.5 + corner / 2);
  return [brush.x(x) + aside, brush.y(y) + aside];
}

/**
 * Paints a ring around each badge.
 * @type {Painter}
 */
function halos(brush, { ink, items }) {
  brush.context.lineWidth = 2.5 * brush.pixel;
  brush.each(items, 1, (_x, _y, _corner, item) => {
    brush.context.beginPath();
    brush.context.arc(...placeOfBadge(brush, item), 1.35 * sizeOfBadges(brush), 0, 2 * Math.PI);
    brush.dip(ink, TINT);
    brush.context.fill();
    brush.dip(ink);
    brush.context.stroke();
  });
}

/**
 * Paints each badge at the centre of its square, or on the square's lower right corner. Badges stay legible however
 * small the squares are.
 * @type {(isRound: boolean) => Painter}
 */
const badges =
  (isRound) =>
  (brush, { ink, items, texts = [] }) => {
    const size = sizeOfBadges(brush);
    items.forEach((item, index) =>
      brush.each([item], 1, () => {
        const [text, height] = [texts[index] ?? "", 1.5 * size];
        const width = Math.max(size * (0.5 + 0.62 * text.length), height);
        const [midX, midY] = placeOfBadge(brush, item);
        brush.context.beginPath();
        brush.context.roundRect(midX - width / 2, midY - height / 2, width, height, isRound ? size : size / 6);
        brush.context.lineWidth = 1.5 * brush.pixel;
        brush.dip("square");
        brush.context.fill();
        brush.dip(ink);
        brush.context.stroke();
        brush.write(text, midX, midY, size);
      }),
    );
  };

/** @type {Painter} */
function dominoes(brush, { ink, items }) {
  if (!brush.isDetailed) return;
  const { context, side } = brush;
  brush.dip(ink);
  context.lineWidth = Math.max(0.03 * side, 1);
  context.beginPath();
  brush.each(items, 1, (x, y, way) =>
    context.roundRect(brush.x(x + 0.14), brush.y(y + 0.14), (0.72 + DX[way]) * side, (0.72 + DY[way]) * side, side / 5),
  );
  context.stroke();
}

/**
 * Paints the squares that a repair opens or blocks. Each square is shown as it is after the repair, labelled `sign`.
 * @type {(ground: "square" | "block", sign: string) => Painter}
 */
const changed = (ground, sign) => (brush, layer) => {
  brush.dip(ground, ground === "block" ? 0.55 : 1);
  brush.each(layer.items, 0, (x, y) => brush.fillSquares(x, y));
  area(brush, layer);
  labels(brush, { ...layer, texts: layer.items.map(() => sign) });
};

/** @type {Painter} */
function robot(brush, { ink, items }) {
  brush.each(items, 2, (x, y, way) => {
    const { context } = brush;
    const size = Math.max(brush.side, 16 * brush.pixel);
    context.save();
    context.translate(brush.x(x + 0.5), brush.y(y + 0.5));
    context.rotate((way * Math.PI) / 2);
    context.scale(size, size);
    const dart = new Path2D("M .44 0 L -.34 -.36 L -.16 0 L -.34 .36 Z");
    context.lineWidth = 0.14;
    brush.dip("square");
    context.stroke(dart);
    brush.dip(ink);
    context.fill(dart);
    context.restore();
  });
}

/** @type {Record<Layer["shape"], Painter>} */
const PAINTERS = {
  area,
  veil,
  halos,
  rooms,
  dominoes,
  discs: badges(true),
  boxes: badges(false),
  pins,
  rings,
  labels,
  opened: changed("square", "+"),
  closed: changed("block", "−"),
  lines: edges(0.15),
  bold: edges(0.26),
  dashes: edges(0.13, [0.12, 0.32]),
  dots: edges(0.09, [0, 0.2]),
  band: edges(0.56, [], 0.4),
  crosses: crosses(0.09, 0.045),
  "bold-crosses": crosses(0.14, 0.09),
  walls,
  arrows: arrows(0.1, 0.85, 0.2, 0.1),
  darts: arrows(0.1, 0.85, 0.14, 0.055),
  heads: arrows(0.58, 0.6, 0.15, 0.07),
  doors,
  robot,
};

/** @type {Painter} */
export function paintLayer(brush, layer) {
  brush.strength = layer.isFaint ? FAINT : 1;
  PAINTERS[layer.shape](brush, layer);
  brush.strength = 1;
}
