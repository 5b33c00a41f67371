// The page's Answer view. If the board has a route, the view shows that route and marks where other routes differ from
// it. Otherwise the view shows the reason why there is no route. It also offers a repair: the fewest edits that give
// the board a route.

import { erase } from "../board/edits.js";
import { endsOf, trace } from "../board/grid.js";
import { board, edit } from "../board/history.js";
import { button, fill, find, make, part, write } from "../dom.js";
import { sceneOfEnd, termsOf, withBlame } from "../panel/slides.js";
import { tied } from "../panel/words.js";
import { BoardQuestion } from "../question.js";
import { refresh } from "../refresh.js";
import { explained, explanation, isSolvable, isUnsolvable, noun, timeFlags, verdict, withDrawing } from "../study.js";
import { magnitude, sentence } from "../text.js";
import { leaveRepair, repairCommand, showRepair } from "./repair.js";

/** @import {Choices, Explanation, Layer, Scene, View, Walk} from "../types.js" */

/** If the reason has more paragraphs than this, it is placed below the repair, so that the repair stays in sight. */
const SHORT = 4;

/** @type {BoardQuestion<{count: string | null}, Choices>} */
const routes = new BoardQuestion("routes", "Looking for other routes");

const showsChoices = find("choices", HTMLInputElement);
showsChoices.addEventListener("change", refresh);
for (const id of ["unblame", "unblame-steps"]) {
  button(id, () => edit(erase(board(), explanation.answer?.blame.map((fact) => fact >> 1) ?? [])));
}

/**
 * The layers that draw a route. Each end of a tour gets a dot, unless its square already has a start or end mark.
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
  if (count === "1") return ["unique", `It is the only ${noun()}${withDrawing()}.`];
  if (choices) {
    const routeWords = `${noun()}s${withDrawing()}`;
    const how = count ? `There are ${magnitude(count)} ${routeWords}.` : `There are several ${routeWords}.`;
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

/**
 * The paragraphs that explain why there is no route. They appear under the view's headline, and normally give the whole
 * argument. If the argument is a sequence of deductions, the deductions are drawn on the board instead.
 * @type {(found: Explanation) => HTMLElement[]}
 */
function wordsOf({ reasons: [{ statements, steps, picture }], blame }) {
  if (blame.length > 0) return [];
  const paragraphs = statements.slice(1).map((statement) => {
    const className = statement.text.startsWith(" ") ? "item" : "";
    return make("p", { className }, ...tied(statement.text, termsOf(statement, picture)));
  });
  const end = "The board shows the edges that the steps decide, and the squares where the contradiction arises.";
  return steps.length > 0 ? [...paragraphs, make("p", {}, end)] : paragraphs;
}

/** @returns {Scene} */
function showReason() {
  const found = explained();
  const reason = found?.reasons[0];
  const isBlamed = Boolean(found?.blame.length);
  fill(part("reason-words"), [found, explanation.state], () => {
    if (found) return wordsOf(found);
    return explanation.state === "answered"
      ? [make("p", {}, "The time ran out before the simplest reason was found.")]
      : [];
  });
  part("reason").classList.toggle("long", !isBlamed && (reason?.statements.length ?? 0) > SHORT);
  part("to-steps").hidden = !reason;
  part("unblame").hidden = !isBlamed;
  const repaired = showRepair(explanation.state !== "open" && explanation.state !== "idle" && !isBlamed);
  if (repaired || !found || !reason) return repaired ?? { layers: [] };
  // `isBlamed` means that the board is unsolvable only because of some lines and crosses that the user drew. In that
  // case, highlight those lines and crosses. The Steps view shows the argument itself.
  if (isBlamed) return withBlame(found, { layers: [] });
  return { ...(reason.steps.length > 0 ? sceneOfEnd(reason.steps) : reason.picture), fadesLinks: true };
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
    const showsOthers = routes.parts.length > 0 && showsChoices.checked;
    return showsOthers ? { verb: "draw", flags: ["--forced"] } : { verb: "solve", flags: timeFlags() };
  },
  leave() {
    if (routes.state === "open") routes.forget();
    leaveRepair();
  },
};
