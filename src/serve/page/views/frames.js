// Shows one *frame* of a solver's run, in words and on the board. For the SAT loop, a frame is one round: a model, and
// the lemmas (groups of clauses) that rule out its subtours. For the backtracker, a frame is one node of the search
// tree.

import { LETTERS, edgeOfMove, endsOf, lostIn, nameOf, trace, usedIn } from "../board/grid.js";
import { make } from "../dom.js";
import { chip, tied } from "../panel/words.js";
import { counted, figure, sentence } from "../text.js";

/** @import {Board, Cut, Ink, Layer, SearchNode, Round, Scene} from "../types.js" */

/** At most this many literals of a clause are shown. More literals would crowd the panel. */
const LITERALS = 16;
/** At most this many loops are labelled with a number. More labels would crowd the board. */
const NUMBERED = 99;
/** @type {Ink[]} */
const LOOP_INKS = ["route", "calm", "guess", "pencil"];

/** @type {(board: Board, round: Round) => string} */
export function roundInWords(board, { round, loops, lemmas }) {
  const paths = board.tour ? `a path and ${counted(loops.length - 1, "loop")}` : counted(loops.length, "loop");
  if (loops.length === 1)
    return `Round ${figure(round)}. The model is one ${board.tour ? "path" : "loop"} through every square.`;
  const then =
    lemmas === 0
      ? "They are merged into one by 2-opt swaps."
      : `${counted(lemmas, "lemma")} ${lemmas === 1 ? "rules" : "rule"} it out.`;
  return `Round ${figure(round)}. The model has ${paths}. ${then}`;
}

/** @type {(board: Board, round: Round, chosen: number) => Scene} */
export function sceneOfRound(board, { loops, cuts }, chosen) {
  const cut = cuts.at(chosen);
  const walks = loops.map((loop) => trace(board, loop));
  /** @type {Layer[]} */
  const drawn = LOOP_INKS.flatMap((ink, index) => {
    const own = walks.filter((_, number) => number % LOOP_INKS.length === index);
    const firsts = loops
      .slice(0, loops.length > 1 ? NUMBERED : 0)
      .map((loop, number) => ({ square: loop.start, number }));
    const labelled = firsts.filter(({ number }) => number % LOOP_INKS.length === index);
    return [
      {
        shape: "lines",
        ink,
        items: own.flatMap(({ edges }) => edges),
        meaning: index === 0 ? "the loops of the model" : undefined,
      },
      { shape: "heads", ink, items: own.flatMap(({ moves }) => moves.filter((_, step) => step % 4 === 1)) },
      {
        shape: "labels",
        ink,
        items: labelled.map(({ square }) => square),
        texts: labelled.map(({ number }) => String(number + 1)),
      },
    ];
  });
  const clause = cut?.clauses[0] ?? [];
  const meaning = clause[0] & 1 ? "one of these moves must be made" : "not all of these moves may be made";
  return {
    layers: [
      { shape: "area", ink: "focus", items: cut?.region ?? [], meaning: "the subtour that the lemma rules out" },
      ...drawn,
      { shape: "arrows", ink: "alarm", items: clause.map((literal) => literal >> 1), meaning },
    ],
  };
}

/**
 * Renders the clauses of a lemma. Each literal stands for a move from a square to a neighbour. Pointing at a literal
 * highlights its move on the board.
 * @type {(board: Board, cut: Cut) => HTMLElement[]}
 */
export function clausesOf(board, { clauses }) {
  /** @param {number} literal */
  const written = (literal) => {
    const [move, square] = [literal >> 1, literal >> 3];
    const words = `${literal & 1 ? "" : "¬"}${nameOf(board, square)} ${LETTERS[move & 3]}`;
    return chip(words, { from: 0, to: 0, squares: [square], edges: [edgeOfMove(board, move)], isMove: true });
  };
  return clauses.map((clause) => {
    const literals = clause
      .slice(0, LITERALS)
      .flatMap((literal, index) => (index > 0 ? [" ∨ ", written(literal)] : [written(literal)]));
    const rest = clause.length > LITERALS ? ` ∨ ${figure(clause.length - LITERALS)} more` : "";
    return make(
      "p",
      { className: "clause" },
      ...literals,
      clause.length === 0 ? "This clause is empty, because no move on the board could satisfy it." : rest,
    );
  });
}

/** @type {(cut: Cut) => (Node | string)[]} */
export const cutInWords = (cut) => tied(sentence(cut.text));

/** @type {(board: Board, node: SearchNode) => string} */
export function nodeInWords(board, { node, search, ends, choice, depth, conflict, kept, trail, fresh }) {
  const follow = Math.max(kept + trail.length - fresh - (choice === null ? 0 : 1), 0);
  const outcome = `That decides ${counted(follow, choice === null ? "edge" : "more edge")}${conflict ? ", and ends in a conflict" : ""}.`;
  if (choice === null) {
    const [first, last] = ends.map((end) => nameOf(board, end));
    const how = search > 1 ? "The previous ends gave no tour. The search now tries" : "The search first tries";
    const attempt = ends.length > 0 ? `${how} a tour from ${first} to ${last}. ` : "";
    return `${attempt}Before any choice, forced moves are propagated. ${outcome}`;
  }
  const edge = endsOf(board, choice >> 1)
    .map((end) => nameOf(board, end))
    .join("-");
  const tried = choice & 1 ? `Try using ${edge}.` : `Backtrack: using ${edge} failed, so it is ruled out.`;
  return `Node ${figure(node)}, at depth ${figure(depth)}. ${tried} ${outcome}`;
}

/** @type {(board: Board, nodes: SearchNode[], at: number) => Scene} */
export function sceneOfNode(board, nodes, at) {
  /** @type {number[]} */
  const facts = [];
  const whole = nodes.findLastIndex((node, index) => index <= at && node.kept === 0);
  for (const { kept, trail } of nodes.slice(whole, at + 1)) {
    facts.length = kept;
    for (const fact of trail) facts.push(fact);
  }
  const { choice, conflict, fresh, ends } = nodes[at];
  const [old, found] = [facts.slice(0, fresh), facts.slice(fresh)];
  const last = found.at(-1) ?? choice;
  return {
    fadesLinks: true,
    layers: [
      {
        shape: "area",
        ink: "alarm",
        items: conflict && last !== null ? endsOf(board, last >> 1) : [],
        meaning: "last edge before the conflict",
      },
      { shape: "band", ink: "focus", items: choice === null ? [] : [choice >> 1], meaning: "the choice" },
      { shape: "lines", ink: "route", items: usedIn(old), meaning: "used" },
      { shape: "crosses", ink: "route", items: lostIn(old), meaning: "ruled out" },
      { shape: "bold", ink: "alarm", items: usedIn(found), meaning: "now used" },
      { shape: "bold-crosses", ink: "alarm", items: lostIn(found), meaning: "now ruled out" },
      { shape: "rings", ink: "calm", items: ends, meaning: "the ends being tried" },
    ],
  };
}
