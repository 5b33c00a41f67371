// The board, and the boards before and after it.

import { refresh } from "../refresh.js";
import { blank } from "./grid.js";

/** @import {Board} from "../types.js" */

const MOST_UNDONE = 500;

let present = blank(1, 1);
/** @type {Board[]} */
const past = [];
/** @type {Board[]} */
let future = [];
/** @type {(() => void)[]} */
const listeners = [];

export const board = () => present;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** @param {() => void} listener It is called at once, whenever the board becomes another. */
export function onEdit(listener) {
  listeners.push(listener);
}

/**
 * Changes the board without a new step to undo: for the first one, and as a stroke goes on.
 * @param {Board} next
 */
export function amend(next) {
  if (next === present) return;
  present = next;
  for (const listener of listeners) listener();
  refresh();
}

/** @param {Board} next */
export function edit(next) {
  if (next === present) return;
  past.push(present);
  if (past.length > MOST_UNDONE) past.shift();
  future = [];
  amend(next);
}

/** Takes the latest edit back for good. */
export function retract() {
  amend(past.pop() ?? present);
}

export function undo() {
  if (canUndo()) future.push(present);
  retract();
}

export function redo() {
  const next = future.pop();
  if (!next) return;
  past.push(present);
  amend(next);
}
