// The boards of the input that was opened last, and the buttons that leaf through them.

import { fromSketch } from "../board/grid.js";
import { edit } from "../board/history.js";
import { fit } from "../canvas/stage.js";
import { button, part, write } from "../dom.js";
import { tell } from "../notice.js";
import { chooseTab, currentTab } from "../panel/tabs.js";
import { sentence } from "../text.js";

/** @import {Shelf, Sketch} from "../types.js" */

/** @type {Sketch[]} */
let boards = [];
let at = 0;

const [back, next] = [button("shelf-back", () => turnTo(at - 1)), button("shelf-next", () => turnTo(at + 1))];

function showPlace() {
  part("shelf").hidden = boards.length < 2;
  write(part("shelf-place"), `Board ${at + 1} of ${boards.length}`);
  back.ariaDisabled = String(at === 0);
  next.ariaDisabled = String(at === boards.length - 1);
}

/** @param {number} index */
function turnTo(index) {
  if (!boards[index]) return;
  at = index;
  edit(fromSketch(boards[at]));
  fit();
  showPlace();
}

/**
 * Lets the user leaf through some boards, and leaves the one on the page as it is.
 * @param {Shelf} shelf
 */
export function offer(shelf) {
  [boards, at] = [shelf.boards, 0];
  tell(shelf.notes.map(sentence).join(" "));
  showPlace();
}

/**
 * The same, and shows the first.
 * @param {Shelf} shelf
 */
export function open(shelf) {
  offer(shelf);
  turnTo(0);
  if (shelf.mazes !== (currentTab() === "robot")) chooseTab(shelf.mazes ? "robot" : "answer");
}
