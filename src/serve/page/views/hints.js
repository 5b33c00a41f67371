// The controls for hints, in the page's Steps view. The user draws the route by hand, and can ask for a hint. A hint
// holds either the next deduction or all the remaining deductions, and is shown as a deck of slides.

import { drawFacts, eraseAll } from "../board/edits.js";
import { trace } from "../board/grid.js";
import { board, edit } from "../board/history.js";
import { chooseTool, tool } from "../board/tools.js";
import { button, part, write } from "../dom.js";
import { deckOfSteps } from "../panel/slides.js";
import { currentSlide, nextSlide } from "../panel/slideshow.js";
import { BoardQuestion } from "../question.js";
import { isSolvable, noun, verdict } from "../study.js";
import { figure, sentence } from "../text.js";

/** @import {Command, Hint, Layer} from "../types.js" */
/** @import {Deck} from "../panel/slides.js" */

/** @type {BoardQuestion<Hint>} */
const hint = new BoardQuestion("hint", "Working out what follows");

let wantsAll = false;
/** @type {{of: Hint | null, deck: Deck | null}} */
let cached = { of: null, deck: null };

/** Returns the edges that are certain to be used or ruled out, according to the slides shown so far. */
const findings = () => (hint.answer ? (currentSlide()?.sure?.() ?? []) : []);

/** The label and the action of the main button. They depend on which slide of the hint is showing. */
function mainAction() {
  if (findings().length > 0) {
    return { label: wantsAll ? "Draw up to here" : "Draw it", act: () => edit(drawFacts(board(), findings())) };
  }
  const isMidway = hint.answer && currentSlide() !== cached.deck?.slides.at(-1);
  return isMidway ? { label: "See what follows", act: nextSlide } : { label: "Hint", act: () => ask(false) };
}

/** @param {boolean} all */
function ask(all) {
  wantsAll = all;
  void hint.ask({ all });
}

const next = button("hint", () => mainAction().act());
button("hint-all", () => ask(true));
const pencil = button("hint-draw", () => chooseTool("lines"));
const eraser = button("hint-erase", () => edit(eraseAll(board())));

/**
 * The slides of a hint. Besides its deductions, a hint may include one or two complete routes. If it has one route, a
 * last slide shows that route. If it has two, a last slide shows where they differ.
 * @type {(found: Hint) => Deck}
 */
function deckOf(found) {
  const deck = deckOfSteps(board(), found.steps);
  const [first, second] = found.routes.map((route) => trace(board(), route).edges);
  if (!first || (!second && found.steps.length === 0)) return deck;
  const [own, other] = [new Set(first), new Set(second ?? first)];
  /** @type {Layer[]} */
  const layers = [
    {
      shape: "lines",
      ink: "route",
      items: first.filter((edge) => other.has(edge)),
      meaning: second ? `in both ${noun()}s` : `the ${noun()}`,
    },
    { shape: "bold", ink: "alarm", items: first.filter((edge) => !other.has(edge)), meaning: "in one" },
    { shape: "dashes", ink: "guess", items: [...other].filter((edge) => !own.has(edge)), meaning: "in the other" },
  ];
  const text = second ? `Here are two ${noun()}s that both fit everything so far.` : `That is the whole ${noun()}.`;
  return {
    ...deck,
    entries: [...deck.entries, { text, depth: 0, isEpilogue: true }],
    slides: [
      ...deck.slides,
      { entry: deck.entries.length, scene: () => ({ layers }), subject: () => [], sure: deck.slides.at(-1)?.sure },
    ],
  };
}

const canDraw = () => tool() === "lines" || tool() === "crosses";

function progress() {
  const [drawn, needed] = [board().lines.size, verdict.answer?.route?.moves.length];
  if (drawn === 0 && !canDraw()) return `To draw the ${noun()} yourself, choose the Line tool.`;
  if (drawn === 0) return `Draw the ${noun()} yourself, and ask for a hint when you are stuck.`;
  if (!isSolvable()) return `Lines drawn so far: ${figure(drawn)}.`;
  return drawn === needed
    ? `Solved: your lines are a whole ${noun()}.`
    : `You have drawn ${figure(drawn)} of ${figure(needed ?? 0)} lines, and none is wrong.`;
}

export function dealHints() {
  const found = hint.answer;
  if (found !== cached.of) cached = { of: found, deck: found && deckOf(found) };
  return { deck: cached.deck, rules: found && found.steps.length > 1 ? found.rules : [] };
}

/** Updates the hint's controls. Call this after showing a slide, because the controls depend on the current slide. */
export function showHints() {
  write(part("hint-progress"), progress());
  // While all the remaining deductions are listed, hide the progress message to make room for them.
  part("hint-progress").hidden = wantsAll && hint.answer !== null;
  write(next, mainAction().label);
  pencil.hidden = canDraw();
  eraser.hidden = board().lines.size + board().crosses.size === 0;
  write(part("hint-words"), hint.state === "refused" ? sentence(hint.error) : (hint.answer?.text ?? ""));
}

/** @returns {Command} */
export const hintCommand = () => ({ verb: "hint", flags: wantsAll && hint.state !== "idle" ? ["--all"] : [] });

export function leaveHints() {
  if (hint.state === "open") hint.forget();
}
