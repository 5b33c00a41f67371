// What is asked about every board: first the verdict, and only then anything else. So a board that the engine
// cannot decide has just one search running.

import { board, onEdit } from "./board/history.js";
import { BoardQuestion } from "./question.js";
import { refresh } from "./refresh.js";

/** @import {Explanation, Progress, Verdict} from "./types.js" */

/** Edits that follow each other faster than this share one question. */
const BURST_MS = 30;

/** @type {BoardQuestion<Verdict, Progress>} */
export const verdict = new BoardQuestion("verdict", "Searching");

/** @type {BoardQuestion<Explanation>} */
export const explanation = new BoardQuestion("explain", "Finding the simplest reason");

/** @type {number | undefined} */
let timer;

onEdit(() => {
  timer ??= setTimeout(
    () => {
      timer = undefined;
      refresh();
    },
    verdict.askedAt + BURST_MS - performance.now(),
  );
});

export const isSolvable = () => verdict.answer?.verdict === "solvable";
export const isUnsolvable = () => verdict.answer?.verdict === "unsolvable";

/** The explanation, once it has a reason. */
export const explained = () => (explanation.answer?.reasons.length ? explanation.answer : null);

/** The word for what is sought. */
export const noun = () => (board().tour ? "tour" : "circuit");

export function study() {
  if (timer === undefined) verdict.need();
  if (isUnsolvable()) explanation.need();
}
