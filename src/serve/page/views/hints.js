// The hint controls of the page's Steps view. The user draws the route, and can ask for the next deduction or for all
// the remaining deductions. A hint is shown as a deck of slides.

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

let isToTheEnd = false;
/** @type {{of: Hint | null, deck: Deck | null}} */
let dealt = { of: null, deck: null };

/** The edges that the hint has proved up to the current slide. Edges that depend on an assumption are left out. */
const findings = () => (hint.answer ? (currentSlide()?.sure?.() ?? []) : []);

/** The label and the action of the main button, which depend on how far the hint has been read. */
function mainAction() {
  if (findings().length > 0) {
    return { label: isToTheEnd ? "Draw up to here" : "Draw it", act: () => edit(drawFacts(board(), findings())) };
  }
  const isMidway = hint.answer && currentSlide() !== dealt.deck?.slides.at(-1);
  return isMidway ? { label: "See what follows", act: nextSlide } : { label: "Hint", act: () => ask(false) };
}

/** @param {boolean} all */
function ask(all) {
  isToTheEnd = all;
  void hint.ask({ all });
}

const next = button("hint", () => mainAction().act());
button("hint-all", () => ask(true));
const pencil = button("hint-draw", () => chooseTool("lines"));
const eraser = button("hint-erase", () => edit(eraseAll(board())));

/**
 * The slides of a hint. Besides its deductions, a hint may include one or two complete routes. A last slide then shows
 * the single route, or shows where the two routes differ.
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
      meaning: second ? "in both" : `the ${noun()}`,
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
  if (!isSolvable()) return `You have drawn ${figure(drawn)}`;
  return drawn === needed
    ? `Solved: your lines are a whole ${noun()}.`
    : `You have drawn ${figure(drawn)} of ${figure(needed ?? 0)} lines, and none is wrong.`;
}

export function dealHints() {
  const found = hint.answer;
  if (found !== dealt.of) dealt = { of: found, deck: found && deckOf(found) };
  return { deck: dealt.deck, rules: found && found.steps.length > 1 ? found.rules : [] };
}

/** Updates the hint's controls. They depend on the current slide, so this must be called after the slide is shown. */
export function showHints() {
  write(part("hint-progress"), progress());
  // The text about the user's progress is hidden to make room for a full worked solution.
  part("hint-progress").hidden = isToTheEnd && hint.answer !== null;
  write(next, mainAction().label);
  pencil.hidden = canDraw();
  eraser.hidden = board().lines.size + board().crosses.size === 0;
  write(part("hint-words"), hint.state === "refused" ? sentence(hint.error) : (hint.answer?.text ?? ""));
}

/** @returns {Command} */
export const hintCommand = () => ({ verb: "hint", flags: isToTheEnd && hint.state !== "idle" ? ["--all"] : [] });

export function leaveHints() {
  if (hint.state === "open") hint.forget();
}
