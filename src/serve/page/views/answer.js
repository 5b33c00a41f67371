// The first view: the route and where others differ from it, or the reason and the nearest repair.

import { erase } from "../board/edits.js";
import { endsOf, trace } from "../board/grid.js";
import { board, edit } from "../board/history.js";
import { button, fill, find, make, part, write } from "../dom.js";
import { sceneOfReason } from "../panel/slides.js";
import { tied } from "../panel/words.js";
import { BoardQuestion } from "../question.js";
import { refresh } from "../refresh.js";
import { explained, explanation, isSolvable, isUnsolvable, noun, verdict } from "../study.js";
import { magnitude, sentence } from "../text.js";
import { leaveRepair, repairCommand, showRepair } from "./repair.js";

/** @import {Choices, Layer, Reason, Scene, View, Walk} from "../types.js" */

/** Of a reason's sentences after the first, so many stand here. The steps have them all. */
const SENTENCES = 3;

/** @type {BoardQuestion<{count: string | null}, Choices>} */
const routes = new BoardQuestion("routes", "Looking for other routes");

const showsChoices = find("choices", HTMLInputElement);
showsChoices.addEventListener("change", refresh);
for (const id of ["unblame", "unblame-steps"]) {
  button(id, () => edit(erase(board(), explanation.answer?.blame.map((fact) => fact >> 1) ?? [])));
}

/**
 * A route, with the ends that the board does not mark already.
 * @type {(route: Walk, meaning?: string) => Layer[]}
 */
export function routeLayers(route, meaning = `a ${noun()}`) {
  const [on, { edges, end }] = [board(), trace(board(), route)];
  const ends = on.tour ? [route.start, end].filter((square) => !on.starts.has(square) && !on.ends.has(square)) : [];
  return [
    { shape: "lines", ink: "route", items: edges, meaning },
    { shape: "pins", ink: "route", items: ends },
  ];
}

function uniqueness() {
  const [count, choices] = [routes.answer?.count, routes.parts.at(-1)];
  if (count === "1") return ["unique", `It is the only ${noun()}.`];
  if (choices) {
    const how = count ? `There are ${magnitude(count)} ${noun()}s.` : `There are several ${noun()}s.`;
    const isDone = choices.complete || routes.state === "open";
    return ["several", `It is not unique. ${how}${isDone ? "" : " They may differ in more places than are marked."}`];
  }
  if (routes.state === "refused")
    return ["unknown", sentence(`whether it is the only one is undecided: ${routes.error}`)];
  return ["unknown", routes.state === "stopped" ? "Whether it is the only one is undecided." : "Is it the only one?"];
}

/** @type {(route: Walk) => Scene} */
function showRoutes(route) {
  routes.need();
  const [[state, words], choices] = [uniqueness(), routes.parts.at(-1)?.choices ?? []];
  part("routes").dataset.state = state;
  write(part("uniqueness"), words);
  const shown = showsChoices.checked ? choices : [];
  const [on, used] = [board(), new Set(shown.length > 0 ? trace(board(), route).edges : [])];
  return {
    layers: [
      {
        shape: "area",
        ink: "focus",
        items: [...new Set(shown.flatMap((edge) => endsOf(on, edge)))],
        meaning: "squares with a choice",
      },
      {
        shape: "dots",
        ink: "focus",
        items: shown.filter((edge) => !used.has(edge)),
        meaning: `used by another ${noun()}`,
      },
      ...routeLayers(route),
    ],
  };
}

/** @param {Reason} reason */
const hasMore = ({ sentences, steps, panels, figures }) =>
  sentences.length > 1 + SENTENCES || [steps, panels, figures].some((parts) => parts.length > 0);

/** @returns {Scene} */
function showReason() {
  const found = explained();
  const reason = found?.reasons[0];
  const isBlamed = Boolean(found?.blame.length);
  fill(part("reason-words"), [found, explanation.state], () => {
    if (reason) return reason.sentences.slice(1, 1 + SENTENCES).map((words) => make("p", {}, ...tied(words.trim())));
    return explanation.state === "answered"
      ? [make("p", {}, "The time ran out before the simplest reason was found.")]
      : [];
  });
  part("to-steps").hidden = !reason || !hasMore(reason);
  part("unblame").hidden = !isBlamed;
  const repaired = showRepair(explanation.state !== "open" && explanation.state !== "idle" && !isBlamed);
  if (repaired || !found) return repaired ?? { layers: [] };
  // The lines that are not to blame stay in sight, and the argument without them has a view of its own.
  return { ...sceneOfReason(found, isBlamed ? { layers: [] } : found.reasons[0].picture), hidesLinks: false };
}

/** @type {View} */
export const answerView = {
  update() {
    part("routes").hidden = !isSolvable();
    part("reason").hidden = !isUnsolvable();
    if (verdict.answer?.route) return showRoutes(verdict.answer.route);
    return isUnsolvable() ? showReason() : { layers: [] };
  },
  command() {
    if (isUnsolvable()) return repairCommand() ?? { verb: "explain" };
    return routes.parts.length > 0 && showsChoices.checked ? { verb: "draw", flags: ["--forced"] } : { verb: "solve" };
  },
  leave() {
    if (routes.state === "open") routes.forget();
    leaveRepair();
  },
};
