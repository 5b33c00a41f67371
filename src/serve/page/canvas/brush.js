// Draws on a canvas in the coordinates of the board. An *ink* is the name of a colour in the style sheet.

/** @import {Board, Ink} from "../types.js" */
/** @import {Camera} from "./camera.js" */

/**
 * If a square's side is less than this many CSS pixels, the board is drawn without details: no grid, no letters and no
 * rounded line ends. A lower threshold would show more detail on a zoomed-out board, but painting would be slower.
 */
const DETAILED = 7;
/** The opacity of a colour that is laid over an area to highlight it. */
export const TINT = 0.24;

export class Brush {
  /** The opacity of everything that is painted is multiplied by this factor. */
  strength = 1;

  /**
   * @param {HTMLCanvasElement} canvas The canvas, which must already have its final size.
   * @param {Board} board
   * @param {Camera} camera
   */
  constructor(canvas, board, camera) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("the browser cannot draw on a canvas");
    this.context = context;
    this.board = board;
    this.style = getComputedStyle(document.documentElement);
    /** `pixel` is the size of a CSS pixel, and `side` is the side of a square. Both are in device pixels. */
    this.pixel = devicePixelRatio;
    this.side = camera.scale * this.pixel;
    this.isDetailed = camera.scale >= DETAILED;
    this.origin = { x: camera.x * this.pixel, y: camera.y * this.pixel };
    /** The rectangle of visible squares, with a margin of one square. */
    this.seen = {
      left: Math.max(Math.floor(-this.origin.x / this.side) - 1, 0),
      top: Math.max(Math.floor(-this.origin.y / this.side) - 1, 0),
      right: Math.min(Math.ceil((canvas.width - this.origin.x) / this.side) + 1, board.cols),
      bottom: Math.min(Math.ceil((canvas.height - this.origin.y) / this.side) + 1, board.rows),
    };
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.lineCap = context.lineJoin = "round";
  }

  /** @param {number} x */
  x(x) {
    return Math.round(this.origin.x + x * this.side);
  }

  /** @param {number} y */
  y(y) {
    return Math.round(this.origin.y + y * this.side);
  }

  /**
   * Sets the colour and the opacity for what is drawn next.
   * @param {Ink | "square" | "grid" | "chequer" | "muted" | "stage"} ink
   * @param {number} opacity
   */
  dip(ink, opacity = 1) {
    this.context.fillStyle = this.context.strokeStyle = this.style.getPropertyValue(`--${ink}`);
    this.context.globalAlpha = opacity * this.strength;
  }

  /**
   * Calls `visit` for each item whose square is visible. An item is a number that encodes a square, an edge or a move.
   * It equals `(index << shift) | way`, where `index` identifies a square and `way` is a direction from that square.
   * @param {Iterable<number>} items
   * @param {number} shift The number of bits in `way`: 0 for a square, 1 for an edge, 2 for a move.
   * @param {(x: number, y: number, way: number, item: number) => void} visit
   */
  each(items, shift, visit) {
    const [{ left, top, right, bottom }, { cols }] = [this.seen, this.board];
    for (const item of items) {
      const x = (item >> shift) % cols;
      const y = ((item >> shift) - x) / cols;
      if (x >= left && x < right && y >= top && y < bottom) visit(x, y, item & ((1 << shift) - 1), item);
    }
  }

  /** @type {(x: number, y: number, width?: number, height?: number) => void} */
  fillSquares(x, y, width = 1, height = 1) {
    const [left, top] = [this.x(x), this.y(y)];
    this.context.fillRect(left, top, Math.max(this.x(x + width) - left, 1), Math.max(this.y(y + height) - top, 1));
  }

  /**
   * Strokes line segments. `draw` is passed a function `segment`, and must call it once for each segment.
   * @param {number} width The line width, as a fraction of a square's side. No line is thinner than a pixel.
   * @param {(segment: (x: number, y: number, toX: number, toY: number) => void) => void} draw
   * @param {number[]} dashes
   */
  stroke(width, draw, dashes = []) {
    const { context } = this;
    context.lineWidth = Math.max(width * this.side, 1);
    context.setLineDash(dashes.map((length) => length * this.side));
    context.beginPath();
    draw((x, y, toX, toY) => {
      context.moveTo(this.x(x), this.y(y));
      context.lineTo(this.x(toX), this.y(toY));
    });
    context.stroke();
    context.setLineDash([]);
  }

  /**
   * Begins a canvas path with a circle around the middle of a square. The radius is at least 4 CSS pixels, so that the
   * circle is visible even when the squares are tiny.
   * @type {(x: number, y: number, radius: number) => void}
   */
  circle(x, y, radius) {
    this.context.beginPath();
    this.context.arc(this.x(x + 0.5), this.y(y + 0.5), Math.max(radius * this.side, 4 * this.pixel), 0, 2 * Math.PI);
  }

  /**
   * @param {string} text
   * @param {number} x In device pixels, as are `y` and `size`.
   * @param {number} y
   * @param {number} size
   */
  write(text, x, y, size, weight = 700) {
    Object.assign(this.context, {
      font: `${weight} ${size}px ${this.style.fontFamily}`,
      textAlign: "center",
      textBaseline: "middle",
    });
    this.context.fillText(text, x, y + 0.05 * size);
  }
}
