// The state that is being edited, with its undo history. A state consists of the board that is shown and a *shelf*. If
// the user has opened an input with several boards, the shelf lists those boards and says which one is shown.

import { refresh } from "../refresh.js";
import { blank } from "./grid.js";

/** @import {Board, Shelf} from "../types.js" */
/** @typedef {{board: Board, shelf: Shelf | null}} State */

/** The most edits that can be undone. A larger value would keep more old boards in memory. */
const MOST_UNDONE = 500;

/** @type {State} */
let present = { board: blank(1, 1), shelf: null };
/** @type {State[]} */
const past = [];
/** @type {State[]} */
let future = [];
/** @type {State[]} The value of `future` before the latest edit cleared it. `retract` restores this value. */
let formerFuture = [];
/** @type {(() => void)[]} */
const listeners = [];

export const board = () => present.board;
export const shelf = () => present.shelf;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** @param {() => void} listener Called synchronously whenever the board changes. */
export function onEdit(listener) {
  listeners.push(listener);
}

/** @param {State} next */
function become(next) {
  const isAnother = next.board !== present.board;
  present = next;
  if (isAnother) for (const listener of listeners) listener();
  refresh();
}

/**
 * Changes the board without adding an undo step. This is used to load the first board, and for every change in a
 * pointer drag except the first. A single undo then takes back the whole drag.
 * @param {Board} next
 * @param {Shelf | null} among
 */
export function amend(next, among = present.shelf) {
  become({ board: next, shelf: among });
}

/**
 * Changes the board, as one step that can be undone.
 * @param {Board} next
 * @param {Shelf | null} among
 */
export function edit(next, among = present.shelf) {
  if (next === present.board && among === present.shelf) return;
  past.push(present);
  if (past.length > MOST_UNDONE) past.shift();
  [formerFuture, future] = [future, []];
  amend(next, among);
}

/** Takes back the edit that was just made, and leaves no trace of it in the history. */
export function retract() {
  future = formerFuture;
  become(past.pop() ?? present);
}

/** @type {(from: State[], to: State[]) => void} */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(present);
  become(next);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
