// The controls around the board: its size, the choice of circuit or tour, undo and redo, and the zoom.

import { button, enter, find } from "../dom.js";
import { tell } from "../notice.js";
import { onRefresh } from "../refresh.js";
import { limits } from "../server.js";
import { sentence } from "../text.js";
import { faultOfSize, resize, setGoal } from "./edits.js";
import { board, canRedo, canUndo, edit, redo, undo } from "./history.js";
import { ZOOM_STEP } from "./keyboard.js";
import { fit, move } from "../canvas/stage.js";

export function startControls() {
  const [rows, cols, circuit, tour] = ["rows", "cols", "goal-circuit", "goal-tour"].map((id) =>
    find(id, HTMLInputElement),
  );
  onRefresh(() => {
    enter(rows, String(board().rows));
    enter(cols, String(board().cols));
    (board().tour ? tour : circuit).checked = true;
  });

  for (const field of [rows, cols]) {
    field.addEventListener("change", () => {
      const fault = faultOfSize(rows.valueAsNumber, cols.valueAsNumber, limits());
      tell(fault ? sentence(fault) : "");
      if (fault) [rows.valueAsNumber, cols.valueAsNumber] = [board().rows, board().cols];
      else edit(resize(board(), rows.valueAsNumber, cols.valueAsNumber));
    });
  }
  for (const radio of [circuit, tour]) radio.addEventListener("change", () => edit(setGoal(board(), tour.checked)));

  const [back, forward] = [button("undo", undo), button("redo", redo)];
  onRefresh(() => ([back.disabled, forward.disabled] = [!canUndo(), !canRedo()]));

  button("zoom-in", () => move({ factor: ZOOM_STEP }));
  button("zoom-out", () => move({ factor: 1 / ZOOM_STEP }));
  button("zoom-fit", fit);
}
