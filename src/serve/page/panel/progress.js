// The progress bar. It shows what the server is working on and how long that work has run, and has a button that stops
// the work. The server keeps no partial results, so stopped work must start again from the beginning.

import { button, part, write } from "../dom.js";
import { BoardQuestion, questions } from "../question.js";
import { duration } from "../text.js";

/** The progress bar appears only after this delay. With a shorter delay, the bar would flicker at every edit. */
const QUIET_MS = 300;
/** How often the elapsed time is updated. */
const TICK_MS = 100;

/** @type {number | undefined} */
let timer;

/** @param {string} state */
const inState = (state) =>
  questions.filter((question) => question instanceof BoardQuestion && question.state === state);

const control = button("progress-control", () => {
  const open = inState("open");
  if (open.length > 0) open.forEach((question) => question.stop());
  else inState("stopped").forEach((question) => question.forget());
});

export function showProgress() {
  const open = inState("open");
  const slow = open.find((question) => performance.now() - question.askedAt > QUIET_MS);
  const isStopped = open.length === 0 && inState("stopped").length > 0;
  part("progress").dataset.state = slow ? "working" : isStopped ? "stopped" : "quiet";
  write(control, isStopped ? "Start again" : "Stop");
  if (slow) {
    const { stage } = /** @type {{stage?: string}} */ (slow.parts.at(-1) ?? {});
    write(
      part("progress-text"),
      `${slow.doing}${stage ? ` (${stage})` : ""}, ${duration((performance.now() - slow.askedAt) / 1000)}`,
    );
  } else {
    write(part("progress-text"), isStopped ? "Stopped." : "");
  }
  clearTimeout(timer);
  if (open.length > 0) timer = setTimeout(showProgress, TICK_MS);
}
