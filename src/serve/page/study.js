// The requests that the page sends to the server for every board. The page first asks for the verdict (whether there is
// a route). If there is no route, it then asks for the explanation. All other requests wait for the verdict, so only
// one search runs while the board is undecided.

import { board, onEdit } from "./board/history.js";
import { BoardQuestion } from "./question.js";
import { refresh } from "./refresh.js";
import { limits } from "./server.js";

/** @import {Explanation, Progress, Verdict} from "./types.js" */

/**
 * The least time between two requests for a verdict. All edits within this time share one request. A longer time would
 * mean fewer requests while the user drags the pointer, but would delay the verdict.
 */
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

/** The explanation, or null if it has not arrived or lists no reason. */
export const explained = () => (explanation.answer?.reasons.length ? explanation.answer : null);

/** The word for the kind of route that the board asks for. */
export const noun = () => (board().tour ? "tour" : "circuit");

/** A phrase such as " with your lines", to follow `noun()`. It is empty if the user has drawn nothing. */
export function withDrawing() {
  const drawn = /** @type {const} */ (["lines", "crosses"]).filter((part) => board()[part].size > 0);
  return drawn.length > 0 ? ` with your ${drawn.join(" and ")}` : "";
}

/**
 * Returns a `--timeout` flag with the page's time limit if the search ran out of time, and an empty list otherwise. The
 * flag is for the `rooktour` command that the page displays, so that the command gives the same result as the page.
 */
export const timeFlags = () => (verdict.answer?.verdict === "unknown" ? [`--timeout ${limits().seconds}`] : []);

/**
 * Takes `found` as the page's verdict, if the board is still undecided. `found` comes from a solver that the user ran
 * in the Solvers view.
 * @param {Verdict} found
 */
export function adopt(found) {
  if (found.verdict !== "unknown" && !isSolvable() && !isUnsolvable()) verdict.settle(found);
}

export function study() {
  if (timer === undefined) verdict.need();
  if (isUnsolvable()) explanation.need();
}
