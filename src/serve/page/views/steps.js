// The Steps view. If the board has no route, the view shows why, step by step. If the board has a route, the view gives
// hints for drawing it.

import { board, onEdit } from "../board/history.js";
import { lendTool, tool, toolChoices } from "../board/tools.js";
import { fill, make, part } from "../dom.js";
import { deckOfExplanation } from "../panel/slides.js";
import { pauseSlides, showSlides } from "../panel/slideshow.js";
import { tied } from "../panel/words.js";
import { explained, explanation, isSolvable, isUnsolvable, timeFlags, verdict } from "../study.js";
import { dealHints, hintCommand, leaveHints, showHints } from "./hints.js";

/** @import {Explanation, View} from "../types.js" */
/** @import {Deck} from "../panel/slides.js" */

/** @type {WeakMap<Explanation, Deck>} */
const decks = new WeakMap();

/**
 * Whether the view shows hints. After an edit, the flag keeps its old value until the new verdict arrives. Otherwise
 * the hints would flicker at each edit.
 */
let isHinting = false;

/**
 * `isEdited` says whether the user has edited the board since opening this view. `choices` is the number of times that
 * the user had chosen a drawing tool before opening this view.
 */
let visit = { isEdited: false, choices: 0 };
onEdit(() => (visit.isEdited = true));

/**
 * Selects a drawing tool that suits the verdict, unless the user has chosen a tool or edited the board since opening
 * this view.
 *
 * - If the board has a route, temporarily switches from the "blocks" tool to the "lines" tool, so that the user can
 *   draw the route.
 * - If the board has no route and no lines are drawn, switches back to the tool that the user last chose.
 */
function offerLineTool() {
  if (visit.isEdited || visit.choices !== toolChoices()) return;
  if (isSolvable() && tool() === "blocks") lendTool("lines");
  if (isUnsolvable() && board().lines.size === 0) lendTool(null);
}

/** @param {Explanation} found */
function deckOf(found) {
  const deck = decks.get(found) ?? deckOfExplanation(board(), found);
  decks.set(found, deck);
  return deck;
}

/** @returns {{deck: Deck | null, rules: string[]}} */
function showArgument() {
  const found = explained();
  part("unblame-steps").hidden = !found?.blame.length;
  fill(part("argument-words"), [found, explanation.state, verdict.state], () => {
    if (found) {
      const { steps, statements } = found.reasons[0];
      // Skip the first statement, which the headline already shows. Also skip the last statement: it only gives the
      // number of steps, and the slideshow displays that number.
      return steps.length > 0 ? statements.slice(1, -1).map(({ text }) => make("p", { className: "quiet" }, ...tied(text))) : [];
    }
    const isAwaited = [verdict.state, explanation.state].includes("open") || verdict.state === "idle";
    const without = isUnsolvable() ? "No argument was found within the time limit." : "There is no verdict to explain.";
    return [make("p", { className: "quiet" }, isAwaited ? "The argument comes after the verdict." : without)];
  });
  return { deck: found && deckOf(found), rules: found?.reasons.some(({ steps }) => steps.length > 0) ? found.rules : [] };
}

/** @type {View} */
export const stepsView = {
  update() {
    if (verdict.state !== "open" && verdict.state !== "idle") isHinting = isSolvable();
    part("hints").hidden = !isHinting;
    part("argument").hidden = isHinting;
    const { deck, rules } = isHinting ? dealHints() : showArgument();
    part("rules").hidden = rules.length === 0;
    fill(part("rules-words"), rules, () => rules.map((rule) => make("p", {}, rule)));
    const scene = showSlides(deck, visit.isEdited && !isHinting);
    offerLineTool();
    if (isHinting) showHints();
    return scene ?? { layers: [] };
  },
  enter() {
    visit = { isEdited: false, choices: toolChoices() };
  },
  command: () => (isHinting ? hintCommand() : { verb: "explain", flags: timeFlags() }),
  leave() {
    lendTool(null);
    pauseSlides();
    leaveHints();
  },
};
