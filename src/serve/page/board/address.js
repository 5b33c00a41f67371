// Stores the board, the selected tab and the settings in the page's address (its URL). This data goes after the `#`, so
// the browser never sends it to the server.
//
// Each part of the board (its blocked squares, its walls and so on) is a set of numbers. The set is sorted and
// delta-encoded, and the deltas are written in base 36. For example, {3, 5, 40} has the deltas 3, 2 and 35, and is
// written `3.2.z`.

import { limits } from "../server.js";
import { changedSettings } from "../settings.js";
import { faultOfSize } from "./edits.js";
import { PARTS, blank, byPart, contains, edgeFrom, pointOf, stepped } from "./grid.js";
import { board } from "./history.js";

/** @import {Board, Part} from "../types.js" */

/**
 * After this many changes of the address within `WITHIN_MS`, further changes are delayed, because browsers limit how
 * often an address can change. A larger value would delay fewer changes, but could exceed a browser's limit.
 */
const MOST_WRITES = 40;
/** The period over which changes of the address are counted. */
const WITHIN_MS = 10_000;

/** @type {number[]} */
const writtenAt = [];
/** @type {{board?: Board, choices?: string, hash?: string}} */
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

/**
 * Whether the number `item` is valid in the given `part` of a board. Depending on the part, the number must denote a
 * square, an edge or a door (a gap in the outer wall). `floor` is an empty board of the right size.
 * @type {(floor: Board, part: Part, item: number) => boolean}
 */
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
 * If `text` is an address of this page, returns the `#` and everything after it. The host name is ignored.
 * @param {string} text
 */
export const addressIn = (text) => text.trim().match(/^(?:https?:\/\/[^\s#]*)?(#(?:\S*&)?size=\S*)$/)?.[1];

/**
 * @param {string} hash
 * @returns {{board: Board, fields: URLSearchParams}}
 * @throws If the address's board is damaged or too large.
 */
export function parseAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [rows, cols] = (fields.get("size") ?? "").split("x").map(Number);
  const fault = faultOfSize(rows, cols, limits());
  if (fault) throw new Error(`the board in the address cannot be shown: ${fault}`);
  const floor = blank(rows, cols);
  const parts = byPart((part) => {
    const items = decode(fields.get(part));
    if (items.every((item) => fits(floor, part, item))) return new Set(items);
    throw new Error(`the board in the address is damaged: its ${part} do not fit its size`);
  });
  return { board: { ...floor, ...parts, tour: fields.get("goal") === "tour" }, fields };
}

/** @type {(of: Board) => string[]} */
export function fieldsOf(of) {
  const parts = PARTS.filter((part) => of[part].size > 0).map((part) => `${part}=${encode(of[part])}`);
  return [`size=${of.rows}x${of.cols}`, ...(of.tour ? ["goal=tour"] : []), ...parts];
}

/** @type {(tab: string) => string} */
const choicesWith = (tab) => [`view=${tab}`, ...changedSettings()].join("&");

/** @type {(of: Board, tab: string) => string} */
export function addressOf(of, tab) {
  const [size, ...rest] = fieldsOf(of);
  return `#${[size, choicesWith(tab), ...rest].join("&")}`;
}

/**
 * Brings the address up to date. If the address has recently changed too often, the update is delayed.
 * @param {string} tab
 */
export function keepAddress(tab) {
  const [now, choices] = [board(), choicesWith(tab)];
  clearTimeout(timer);
  if (now === written.board && choices === written.choices && location.hash === written.hash) return;
  while (writtenAt[0] < performance.now() - WITHIN_MS) writtenAt.shift();
  const wait =
    writtenAt.length < MOST_WRITES ? 0 : writtenAt[writtenAt.length - 1] + WITHIN_MS / MOST_WRITES - performance.now();
  if (wait > 0) {
    timer = setTimeout(() => keepAddress(tab), wait);
    return;
  }
  history.replaceState(null, "", addressOf(now, tab));
  written = { board: now, choices, hash: location.hash };
  writtenAt.push(performance.now());
}
