// An argument as slides, one for each deduction, with what the board shows at each.

import { endsOf, lostIn, usedIn } from "../board/grid.js";
import { mentionsIn } from "./words.js";

/** @import {Board, Explanation, Figure, Layer, Picture, Reason, Scene, Step} from "../types.js" */

/**
 * @typedef {object} Slide
 * @property {number} entry The entry of the list whose words it belongs to.
 * @property {number} [mention] Which mention in those words it is about.
 * @property {() => Scene} scene
 * @property {() => number[]} subject The squares that must be in sight.
 *
 * @typedef {{text: string, depth: number, isContradiction?: boolean, figure?: Figure}} Entry
 * @typedef {{entries: Entry[], slides: Slide[], isNumbered: boolean}} Deck
 * @typedef {{from: number, to: number, mention?: number, square?: number, isLast: boolean}} Beat A stretch of a step's facts.
 */

/**
 * A step that folds many forced moves is shown one move at a time.
 * @type {(board: Board, step: Step) => Beat[]}
 */
function beatsOf(board, { text, facts, region, contradiction }) {
  const places = new Map(facts.map((fact, index) => [fact >> 1, index + 1]));
  /** @type {Beat[]} */
  const beats = [];
  let from = 0;
  mentionsIn(board, region.length > 0 ? "" : text).forEach(({ edges, squares, isMove, from: begins }, mention) => {
    const to = Math.max(0, ...edges.map((edge) => places.get(edge) ?? 0));
    const isDeduction =
      isMove || /(not|suppose that|wrongly, and) $/i.test(text.slice(Math.max(begins - 13, 0), begins));
    if (!isDeduction || to <= from) return;
    beats.push({ from, to, mention, square: isMove ? squares[0] : undefined, isLast: false });
    from = to;
  });
  const last = contradiction ? undefined : beats.pop();
  return [...beats, { from, ...last, to: facts.length, isLast: true }];
}

/**
 * What is known before a step: for sure, and only under a supposition that is still open.
 * @type {(steps: Step[], count: number) => {sure: number[], supposed: number[]}}
 */
export function knownBefore(steps, count) {
  /** @type {number[][][]} The facts of the steps, by the supposition that they lie within. */
  const levels = [[]];
  for (const step of steps.slice(0, count)) {
    if (step.supposes) levels.push([]);
    levels[levels.length - 1].push(step.facts);
    if (step.contradiction && levels.length > 1) levels.pop();
  }
  return { sure: levels[0].flat(), supposed: levels.slice(1).flat(2) };
}

/** @type {(steps: Step[], index: number, beat: Beat) => Scene} */
function sceneOf(steps, index, beat) {
  const [step, known] = [steps[index], knownBefore(steps, index)];
  const [earlier, fresh] = [step.facts.slice(0, beat.from), step.facts.slice(beat.from, beat.to)];
  const sure = step.depth === 0 ? known.sure.concat(earlier) : known.sure;
  const supposed = step.depth === 0 ? [] : known.supposed.concat(earlier);
  const decided = new Set([sure, supposed, fresh].flat().map((fact) => fact >> 1));
  const loops = step.loops.filter(([closing]) => fresh.includes(2 * closing));
  /** @type {Layer[]} */
  const layers = [
    { shape: "area", ink: "focus", items: step.region, meaning: "the region" },
    ...step.tally,
    { shape: "area", ink: "focus", items: beat.square === undefined ? [] : [beat.square], meaning: "the square" },
    { shape: "area", ink: "alarm", items: beat.isLast ? step.fault : [], meaning: "the contradiction" },
    { shape: "band", ink: "focus", items: loops.flat(), meaning: "would close too early" },
    { shape: "dots", ink: "calm", items: step.exits.filter((exit) => !decided.has(exit)), meaning: "undecided exit" },
    { shape: "lines", ink: "route", items: usedIn(sure), meaning: "used" },
    { shape: "crosses", ink: "route", items: lostIn(sure), meaning: "ruled out" },
    { shape: "dashes", ink: "guess", items: usedIn(supposed), meaning: "while supposing" },
    { shape: "crosses", ink: "guess", items: lostIn(supposed) },
    { shape: "bold", ink: "alarm", items: usedIn(fresh), meaning: "now used" },
    { shape: "bold-crosses", ink: "alarm", items: lostIn(fresh), meaning: "now ruled out" },
  ];
  return { layers, chequered: step.region.length > 0 };
}

/**
 * @param {Board} board
 * @param {Step[]} steps
 * @param {boolean} hidesLinks Whether the steps begin from nothing, and not from what the user has drawn.
 * @returns {Deck}
 */
export function deckOfSteps(board, steps, hidesLinks) {
  const slides = steps.flatMap((step, entry) =>
    beatsOf(board, step).map((beat) => ({
      entry,
      mention: beat.mention,
      scene: () => ({ ...sceneOf(steps, entry, beat), hidesLinks }),
      subject: () => {
        const ends = step.facts.slice(beat.from, beat.to).flatMap((fact) => endsOf(board, fact >> 1));
        return ends.concat(step.region, beat.isLast ? step.fault : []);
      },
    })),
  );
  const entries = steps.map(({ text, depth, contradiction }) => ({ text, depth, isContradiction: contradiction }));
  return { entries, slides, isNumbered: true };
}

/**
 * The picture of a reason, with the lines and crosses that are to blame on top.
 * @type {(explanation: Explanation, picture: Scene) => Scene}
 */
export function sceneOfReason({ blame }, picture) {
  /** @type {Layer[]} */
  const blamed = [
    { shape: "band", ink: "alarm", items: blame.map((fact) => fact >> 1), meaning: "to blame" },
    { shape: "bold", ink: "alarm", items: usedIn(blame) },
    { shape: "bold-crosses", ink: "alarm", items: lostIn(blame) },
  ];
  return { ...picture, layers: [...picture.layers, ...blamed] };
}

/**
 * A reason without steps is told a sentence at a time, and then each of its small pictures and its figures.
 * @type {(board: Board, explanation: Explanation, reason: Reason) => Deck}
 */
function deckOfReason(board, explanation, { steps, sentences, picture, panels, figures }) {
  if (steps.length > 0) return deckOfSteps(board, steps, true);
  /** @type {(Picture & {figure?: Figure})[]} */
  const all = [
    ...sentences.map((caption) => ({ ...picture, caption })),
    ...panels,
    ...figures.map((figure) => ({ ...picture, caption: figure.caption, figure })),
  ];
  const slides = all.map((shown, entry) => {
    const mentions = () => mentionsIn(board, shown.caption);
    const scene = () => {
      const { layers, ...rest } = sceneOfReason(explanation, shown);
      const squares = mentions().flatMap((mention) =>
        mention.edges.length === 0 && mention.squares.length === 1 ? mention.squares : [],
      );
      /** @type {Layer[]} */
      const named = [
        { shape: "band", ink: "guess", items: mentions().flatMap((mention) => mention.edges), meaning: "named here" },
        { shape: "rings", ink: "guess", items: squares, meaning: "named here" },
      ];
      return { ...rest, layers: [...named, ...layers] };
    };
    return { entry, scene, subject: () => mentions().flatMap((mention) => mention.squares) };
  });
  const entries = all.map(({ caption, figure }) => ({
    text: caption.trim(),
    depth: caption.startsWith(" ") ? 1 : 0,
    figure,
  }));
  return { entries, slides, isNumbered: false };
}

/**
 * The cases follow the reason that lists them. One in steps has them under its headline, with their numbers.
 * @type {(board: Board, explanation: Explanation) => Deck}
 */
export function deckOfExplanation(board, explanation) {
  const [first, ...cases] = explanation.reasons;
  const deck = deckOfReason(board, explanation, first);
  for (const reason of cases) {
    const parts = [deckOfReason(board, explanation, { ...reason, steps: [], panels: [] })];
    if (reason.steps.length > 0) parts.push(deckOfSteps(board, reason.steps, true));
    for (const { entries, slides, isNumbered } of parts) {
      deck.slides.push(...slides.map((slide) => ({ ...slide, entry: slide.entry + deck.entries.length })));
      deck.entries.push(
        ...entries.map((entry, index) => (isNumbered ? { ...entry, text: `${index + 1}. ${entry.text}` } : entry)),
      );
    }
  }
  return deck;
}
