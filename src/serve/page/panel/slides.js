// Turns an explanation or a hint into a deck of slides. A slide shows one deduction or statement. Its *scene* says what
// to paint on the board.
//
// A *fact* says that an edge is used, or that it is ruled out. It is stored as the number 2 × edge + 1 if the edge is
// used, and as 2 × edge if the edge is ruled out.

import { endsOf, lostIn, usedIn } from "../board/grid.js";
import { coordinatesIn, extentOf } from "./words.js";

/** @import {Board, Box, Explanation, Figure, Layer, Picture, Reason, Scene, Statement, Step, Term} from "../types.js" */

/**
 * @typedef {object} Slide
 * @property {number} entry The index of the slide's text in the deck's `entries`.
 * @property {number} [mention] The phrase to highlight, such as "(3, 0)". An index into `coordinatesIn(board, text)`.
 * @property {() => Scene} scene
 * @property {() => number[]} subject The squares that must be in sight.
 * @property {Box} [frame] The part of the board that the slide shows enlarged.
 * @property {() => number[]} [sure] The facts that are certain after this slide.
 *
 * @typedef {{text: string, terms?: Term[], depth: number, isContradiction?: boolean, isEpilogue?: boolean, figure?: Figure}} Entry
 * @typedef {{entries: Entry[], slides: Slide[], isNumbered: boolean}} Deck
 * @typedef {{from: number, to: number, mention?: number, square?: number, isLast: boolean}} Beat
 *   The facts that one slide shows from a step of an argument: `step.facts.slice(from, to)`.
 */

/**
 * Splits a step of an argument into *beats*, one per slide, so that the step's deductions can be shown one at a time.
 * The deductions are found by looking for coordinates in the step's text.
 * @type {(board: Board, step: Step) => Beat[]}
 */
function beatsOf(board, { text, facts, region, contradiction }) {
  const places = new Map(facts.map((fact, index) => [fact >> 1, index + 1]));
  /** @type {Beat[]} */
  const beats = [];
  let from = 0;
  coordinatesIn(board, region.length > 0 ? "" : text).forEach(({ edges, squares, isMove, from: begins }, mention) => {
    const to = Math.max(0, ...edges.map((edge) => places.get(edge) ?? 0));
    const isDeduction =
      isMove || /(not|suppose that|wrong, and) $/i.test(text.slice(Math.max(begins - 13, 0), begins));
    if (!isDeduction || to <= from) return;
    beats.push({ from, to, mention, square: isMove ? squares[0] : undefined, isLast: false });
    from = to;
  });
  const last = contradiction ? undefined : beats.pop();
  return [...beats, { from, ...last, to: facts.length, isLast: true }];
}

/**
 * The facts that are known after the first `count` steps. The facts in `sure` are certain. The facts in `supposed`
 * depend on a supposition that has not yet been refuted.
 * @type {(steps: Step[], count: number) => {sure: number[], supposed: number[]}}
 */
function knownBefore(steps, count) {
  /** @type {number[][][]} The facts of the steps, grouped by the supposition that they depend on. */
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
  // A contradiction from counting colours has an empty `step.fault`, so the step's whole region is highlighted.
  const fault = !beat.isLast || !step.contradiction ? [] : step.fault.length > 0 ? step.fault : step.region;
  const isSupposed = step.depth > 0;
  const loops = step.loops.filter(([closing]) => fresh.includes(2 * closing));
  /** @type {Layer[]} */
  const layers = [
    { shape: "area", ink: "focus", items: fault === step.region ? [] : step.region, meaning: "the region" },
    ...step.tally,
    { shape: "area", ink: "focus", items: beat.square === undefined ? [] : [beat.square], meaning: "the square" },
    { shape: "area", ink: "alarm", items: fault, meaning: "the contradiction" },
    { shape: "band", ink: "focus", items: loops.flat(), meaning: "would close too early" },
    { shape: "dots", ink: "calm", items: step.exits.filter((exit) => !decided.has(exit)), meaning: "undecided exit" },
    { shape: "lines", ink: "route", items: usedIn(sure), meaning: "used" },
    { shape: "crosses", ink: "route", items: lostIn(sure), meaning: "ruled out" },
    { shape: "dashes", ink: "guess", items: usedIn(supposed), meaning: "used, if the supposition holds" },
    { shape: "crosses", ink: "guess", items: lostIn(supposed) },
    isSupposed
      ? { shape: "dashes", ink: "alarm", items: usedIn(fresh), meaning: "would then be used" }
      : { shape: "bold", ink: "alarm", items: usedIn(fresh), meaning: "now used" },
    isSupposed
      ? { shape: "bold-crosses", ink: "guess", items: lostIn(fresh), meaning: "would then be ruled out" }
      : { shape: "bold-crosses", ink: "alarm", items: lostIn(fresh), meaning: "now ruled out" },
  ];
  return { layers, chequered: step.region.length > 0 };
}

/**
 * @param {Board} board
 * @param {Step[]} steps
 * @returns {Deck}
 */
export function deckOfSteps(board, steps) {
  const slides = steps.flatMap((step, entry) =>
    beatsOf(board, step).map((beat) => ({
      entry,
      mention: beat.mention,
      scene: () => sceneOf(steps, entry, beat),
      subject: () => {
        const ends = step.facts.slice(beat.from, beat.to).flatMap((fact) => endsOf(board, fact >> 1));
        return ends.concat(step.region, beat.isLast ? step.fault : []);
      },
      sure: () => knownBefore(steps, entry).sure.concat(step.depth === 0 ? step.facts.slice(0, beat.to) : []),
    })),
  );
  const entries = steps.map(({ text, depth, contradiction }) => ({ text, depth, isContradiction: contradiction }));
  return { entries, slides, isNumbered: true };
}

/**
 * Adds highlights to a scene. They show which of the user's lines (used edges) and crosses (unused edges) make the
 * board unsolvable.
 * @type {(explanation: Explanation, scene: Scene) => Scene}
 */
export function withBlame({ blame }, scene) {
  /** @type {Layer[]} */
  const blamed = [
    { shape: "band", ink: "alarm", items: blame.map((fact) => fact >> 1), meaning: "to blame" },
    { shape: "bold", ink: "alarm", items: usedIn(blame) },
    { shape: "bold-crosses", ink: "alarm", items: lostIn(blame) },
  ];
  return { ...scene, layers: [...scene.layers, ...blamed] };
}

/**
 * The scene after the last of `steps`: every edge that they decide for certain, and the final contradiction.
 * @type {(steps: Step[]) => Scene}
 */
export function sceneOfEnd(steps) {
  const last = steps[steps.length - 1];
  const sure = knownBefore(steps, steps.length).sure;
  return {
    layers: [
      { shape: "area", ink: "alarm", items: last.fault.length > 0 ? last.fault : last.region, meaning: "the contradiction" },
      { shape: "lines", ink: "route", items: usedIn(sure), meaning: "used" },
      { shape: "crosses", ink: "route", items: lostIn(sure), meaning: "ruled out" },
    ],
  };
}

/**
 * Returns the *terms* of a statement: the phrases that refer to parts of the picture. If `terms` is empty and the text
 * starts with a label such as "A:", the result is the single term "A", which refers to the picture's area A.
 * @type {(statement: Statement, picture: Picture) => Term[]}
 */
export function termsOf({ text, terms }, { layers }) {
  const [begun = "", letter] = text.match(/^ +([A-Z])(?=: )/) ?? [];
  const area = layers.find((layer) => letter && layer.letter === letter);
  if (!area || terms.length > 0) return terms;
  return [{ from: begun.length - 1, to: begun.length, squares: [...area.items], edges: [] }];
}

/**
 * The picture, with everything that `text` names highlighted.
 * @type {(board: Board, text: string, terms: Term[], picture: Picture) => Scene}
 */
function sceneOfWords(board, text, terms, picture) {
  const named = coordinatesIn(board, text);
  const squares = named.flatMap((it) => (it.edges.length === 0 && it.squares.length === 1 ? it.squares : []));
  const meaning = "named here";
  /** @type {Layer[]} */
  const lights = [
    { shape: "veil", ink: "guess", items: terms.flatMap((term) => term.squares) },
    { shape: "halos", ink: "guess", items: terms.flatMap((term) => term.badges ?? []) },
    { shape: "rings", ink: "guess", items: squares, meaning },
    { shape: "band", ink: "guess", items: [...terms, ...named].flatMap((it) => it.edges), meaning },
  ];
  return { ...picture, layers: [...picture.layers, ...lights] };
}

/**
 * Builds the deck for a `Reason` that has a list of statements instead of numbered steps. Each statement gets one
 * slide, with its illustration. The illustrations are in `panels` and `figures`. If an illustration belongs to no
 * statement, it gets a slide of its own, before the concluding statement.
 * @type {(board: Board, reason: Reason) => Deck}
 */
function deckOfStatements(board, { statements, picture, panels, figures }) {
  const others = [...panels, ...figures]
    .filter(({ caption }) => statements.every(({ illustration }) => illustration !== caption))
    .map(({ caption }) => ({ text: caption, terms: [], illustration: caption }));
  const concludes = statements.length > 1 && !statements[statements.length - 1].text.startsWith(" ");
  const all = statements.toSpliced(statements.length - Number(concludes), 0, ...others);
  const entries = all.map((statement) => ({
    text: statement.text,
    terms: termsOf(statement, picture),
    depth: statement.text.startsWith(" ") ? 1 : 0,
    figure: figures.find(({ caption }) => caption === statement.illustration),
  }));
  const slides = entries.map(({ text, terms }, entry) => {
    const panel = panels.find(({ caption }) => caption === all[entry].illustration);
    const isEnlarged = panel && JSON.stringify(panel.frame) !== JSON.stringify(picture.frame);
    return {
      entry,
      scene: () => sceneOfWords(board, text, terms, panel ?? picture),
      subject: () => [...terms, ...coordinatesIn(board, text)].flatMap((mention) => extentOf(board, mention)),
      frame: isEnlarged ? panel.frame : undefined,
    };
  });
  return { entries, slides, isNumbered: false };
}

/**
 * The deck for a whole explanation. The slides of the main reason come first. If that reason splits into cases, the
 * slides of each case come next. If a case has steps, they are numbered and listed after the case's statements.
 * @type {(board: Board, explanation: Explanation) => Deck}
 */
export function deckOfExplanation(board, explanation) {
  const [first, ...cases] = explanation.reasons;
  const deck = first.steps.length > 0 ? deckOfSteps(board, first.steps) : deckOfStatements(board, first);
  for (const reason of cases) {
    const hasSteps = reason.steps.length > 0;
    const picture = hasSteps ? { ...reason.picture, ...sceneOfEnd(reason.steps) } : reason.picture;
    const parts = [deckOfStatements(board, { ...reason, picture, panels: [] })];
    if (hasSteps) parts.push(deckOfSteps(board, reason.steps));
    for (const { entries, slides, isNumbered } of parts) {
      deck.slides.push(...slides.map((slide) => ({ ...slide, entry: slide.entry + deck.entries.length })));
      deck.entries.push(
        ...entries.map((entry, index) => (isNumbered ? { ...entry, text: `${index + 1}. ${entry.text}` } : entry)),
      );
    }
  }
  // Fade the user's lines and crosses, and highlight the ones on which the argument depends.
  const slides = deck.slides.map((slide) => ({
    ...slide,
    scene: () => ({ ...withBlame(explanation, slide.scene()), fadesLinks: true }),
  }));
  return { ...deck, slides };
}
