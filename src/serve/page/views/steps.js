// The second view: the argument that there is no route, or else help with drawing one.

import { board } from "../board/history.js";
import { fill, make, part } from "../dom.js";
import { deckOfExplanation } from "../panel/slides.js";
import { pauseSlides, showSlides } from "../panel/slideshow.js";
import { tied } from "../panel/words.js";
import { explained, explanation, isSolvable, isUnsolvable, verdict } from "../study.js";
import { hintCommand, leaveHints, showHints } from "./hints.js";

/** @import {Explanation, View} from "../types.js" */
/** @import {Deck} from "../panel/slides.js" */

/** @type {WeakMap<Explanation, Deck>} */
const decks = new WeakMap();

/** It stays as it was while a verdict is awaited, so that drawing a line does not make the hints blink. */
let isHinting = false;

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
      const { steps, sentences } = found.reasons[0];
      return steps.length > 0 ? sentences.slice(1).map((words) => make("p", {}, ...tied(words))) : [];
    }
    const isAwaited = [verdict.state, explanation.state].includes("open") || verdict.state === "idle";
    const without = isUnsolvable() ? "No argument was found in the time." : "There is no argument without a verdict.";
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
    const { deck, rules } = isHinting ? showHints() : showArgument();
    part("rules").hidden = rules.length === 0;
    fill(part("rules-words"), rules, () => rules.map((rule) => make("p", {}, rule)));
    return showSlides(deck) ?? { layers: [] };
  },
  command: () => (isHinting ? hintCommand() : { verb: "explain" }),
  leave() {
    pauseSlides();
    leaveHints();
  },
};
