// The buttons and fields around the board: its size and goal, undo, and the zoom.

import { button, find } from "../dom.js";
import { tell } from "../notice.js";
import { onRefresh } from "../refresh.js";
import { sentence } from "../text.js";
import { faultOfSize, resize, setGoal } from "./edits.js";
import { board, canRedo, canUndo, edit, onEdit, redo, undo } from "./history.js";
import { ZOOM_STEP } from "./keyboard.js";
import { fit, move } from "../canvas/stage.js";

/** @import {Limits} from "../types.js" */

/** @param {Limits} limits */
export function startControls(limits) {
  const [rows, cols, circuit, tour] = ["rows", "cols", "goal-circuit", "goal-tour"].map((id) =>
    find(id, HTMLInputElement),
  );
  const showBoard = () => {
    [rows.valueAsNumber, cols.valueAsNumber] = [board().rows, board().cols];
    (board().tour ? tour : circuit).checked = true;
  };
  onEdit(showBoard);
  showBoard();

  for (const field of [rows, cols]) {
    field.addEventListener("change", () => {
      const fault = faultOfSize(rows.valueAsNumber, cols.valueAsNumber, limits);
      tell(fault ? sentence(fault) : "");
      if (!fault) edit(resize(board(), rows.valueAsNumber, cols.valueAsNumber));
      showBoard();
    });
  }
  for (const radio of [circuit, tour]) radio.addEventListener("change", () => edit(setGoal(board(), tour.checked)));

  const [back, forward] = [button("undo", undo), button("redo", redo)];
  onRefresh(() => ([back.disabled, forward.disabled] = [!canUndo(), !canRedo()]));

  button("zoom-in", () => move({ factor: ZOOM_STEP }));
  button("zoom-out", () => move({ factor: 1 / ZOOM_STEP }));
  button("zoom-fit", fit);
}
