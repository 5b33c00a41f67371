// The board in the address, after the `#`, which a browser sends to nobody. Each part is a list of its numbers in
// rising order, written as their differences in base 36.

import { faultOfSize } from "./edits.js";
import { PARTS, blank, byPart, contains, edgeFrom, pointOf, stepped } from "./grid.js";
import { board } from "./history.js";

/** @import {Board, Limits, Part} from "../types.js" */

/** Browsers limit the changes of an address. After so many within this time, more are spaced out. */
const MOST_WRITES = 40;
const WITHIN_MS = 10_000;

/** @type {number[]} */
const writtenAt = [];
/** @type {{board?: Board, tab?: string, hash?: string}} */
let written = {};
/** @type {number | undefined} */
let timer;

/** @type {(items: ReadonlySet<number>) => string} */
function encode(items) {
  const sorted = Int32Array.from(items).sort();
  return Array.from(sorted, (item, index) => (item - (sorted[index - 1] ?? 0)).toString(36)).join(".");
}

/** @type {(text: string | null) => number[]} */
function decode(text) {
  let sum = 0;
  return text ? text.split(".").map((word) => (sum += /^[0-9a-z]{1,5}$/.test(word) ? parseInt(word, 36) : NaN)) : [];
}

/** @type {(floor: Board, part: Part, item: number) => boolean} */
function fits(floor, part, item) {
  if (!(item < 4 * floor.rows * floor.cols)) return false;
  switch (part) {
    case "doors":
      return !contains(floor, stepped(pointOf(floor, item >> 2), item & 3));
    case "walls":
    case "lines":
    case "crosses":
      return edgeFrom(floor, pointOf(floor, item >> 1), item & 1) !== undefined;
    default:
      return contains(floor, pointOf(floor, item));
  }
}

/**
 * @param {Limits} limits
 * @returns {{board: Board, tab: string} | null} Null if the address holds no board.
 * @throws If it holds one that is damaged or too large.
 */
export function readAddress(limits) {
  if (location.hash.length <= 1) return null;
  const fields = new URLSearchParams(location.hash.slice(1));
  const [rows, cols] = (fields.get("size") ?? "").split("x").map(Number);
  const fault = faultOfSize(rows, cols, limits);
  if (fault) throw new Error(`the board in the address cannot be shown: ${fault}`);
  const floor = blank(rows, cols);
  const parts = byPart((part) => {
    const items = decode(fields.get(part));
    if (items.every((item) => fits(floor, part, item))) return new Set(items);
    throw new Error(`the board in the address is damaged: its ${part} do not fit its size`);
  });
  return { board: { ...floor, ...parts, tour: fields.get("goal") === "tour" }, tab: fields.get("view") ?? "" };
}

/**
 * Writes the board and the tab to the address: at once, unless that has been done too often of late.
 * @param {string} tab
 */
export function keepAddress(tab) {
  const now = board();
  if (now === written.board && tab === written.tab && location.hash === written.hash) return;
  while (writtenAt[0] < performance.now() - WITHIN_MS) writtenAt.shift();
  clearTimeout(timer);
  const wait =
    writtenAt.length < MOST_WRITES ? 0 : writtenAt[writtenAt.length - 1] + WITHIN_MS / MOST_WRITES - performance.now();
  if (wait > 0) {
    timer = setTimeout(() => keepAddress(tab), wait);
    return;
  }
  const parts = PARTS.filter((part) => now[part].size > 0).map((part) => `${part}=${encode(now[part])}`);
  const fields = [`size=${now.rows}x${now.cols}`, ...(now.tour ? ["goal=tour"] : []), `view=${tab}`, ...parts];
  history.replaceState(null, "", `#${fields.join("&")}`);
  written = { board: now, tab, hash: location.hash };
  writtenAt.push(performance.now());
}
