// The Solvers view. It runs three solvers on the board, one after another: the SAT loop, the backtracker and the
// default engine. The user can replay the runs of the first two solvers, frame by frame. A *frame* shows one round of
// the SAT loop, or one node of the backtracker's search tree.

import { board, onEdit } from "../board/history.js";
import { button, fill, make, part } from "../dom.js";
import { Player } from "../panel/player.js";
import { tied } from "../panel/words.js";
import { BoardQuestion } from "../question.js";
import { refresh } from "../refresh.js";
import { limits } from "../server.js";
import { choose, setting } from "../settings.js";
import { adopt, isSolvable, isUnsolvable, noun, verdict, withDrawing } from "../study.js";
import { counted, figure, sentence } from "../text.js";
import { routeLayers } from "./answer.js";
import { showCosts } from "./costs.js";
import { clausesOf, cutInWords, nodeInWords, roundInWords, sceneOfNode, sceneOfRound } from "./frames.js";

/** @import {Costs, SearchNode, Round, Scene, Switch, View} from "../types.js" */

class Solver {
  /** @type {Switch[]} */
  switches = [];

  /**
   * @param {"sat-plain" | "backtrack" | "auto"} engine
   * @param {string} title
   */
  constructor(engine, title) {
    this.engine = engine;
    /** @type {BoardQuestion<Costs, Round | SearchNode>} */
    this.run = new BoardQuestion("watch", `Running ${title}`);
  }

  /** The switches that differ from the engine's defaults. */
  get flipped() {
    const names = this.engine === "auto" ? [] : setting(this.engine).split(".");
    return this.switches.filter(({ name }) => names.includes(name));
  }

  /** @param {Switch} technique */
  flip(technique) {
    const next = this.switches.filter((each) => this.flipped.includes(each) !== (each === technique));
    if (this.engine !== "auto") choose(this.engine, next.map(({ name }) => name).join("."));
  }

  /** The engine with its switches, in the form that `--engine` accepts. */
  get name() {
    return [this.engine, ...this.flipped.map(({ name, on }) => (on ? `no-${name}` : name))].join(":");
  }
}

const sat = new Solver("sat-plain", "the SAT loop");
const backtracker = new Solver("backtrack", "the backtracker");
const SOLVERS = [sat, backtracker, new Solver("auto", "the default engine")];

const player = new Player(part("solver-player"), 1000);
const choices = [...part("watched").querySelectorAll("input")];
const watched = () => (setting("watch") === sat.engine ? sat : backtracker);

/**
 * Whether the user has pressed the button that starts the three solvers. The button is not always needed. Independently
 * of this view, the page tries to solve every board (see study.js). Once that attempt has decided the board, the three
 * solvers start automatically.
 */
let isAsked = false;
/**
 * What is on display. `parts` holds the recorded frames, and `frame` is the index of the current frame. For a round of
 * the SAT loop, the page shows the lemmas (groups of clauses) that the round added. One lemma is unfolded to show its
 * clauses, and `cut` is the index of that lemma.
 * @type {{parts?: unknown[], frame: number, cut: number}}
 */
let chosen = { frame: 0, cut: 0 };

onEdit(() => (isAsked = false));
for (const choice of choices) choice.addEventListener("change", () => choose("watch", choice.value));
const starter = button("solvers-run", () => {
  isAsked = true;
  verdict.stop();
  refresh();
});

/** @param {Record<string, Switch[]>} switches The switches of each engine. */
export function offerSwitches(switches) {
  for (const solver of SOLVERS) solver.switches = switches[solver.engine];
}

/** @param {Solver} solver */
function showSwitches(solver) {
  /** @param {Switch} technique */
  const box = (technique) => {
    const input = make("input", { type: "checkbox", onchange: () => solver.flip(technique) });
    const words = make("span", {}, make("code", {}, technique.name), ` ${technique.about}`);
    return make("label", { className: "check" }, input, words);
  };
  fill(part("switches"), [solver], () => solver.switches.map(box));
  const boxes = part("switches").querySelectorAll("input");
  solver.switches.forEach((it, index) => (boxes[index].checked = it.on !== solver.flipped.includes(it)));
}

/** @param {Round | undefined} round */
function showCuts(round) {
  const select = (/** @type {number} */ cut) => {
    chosen = { ...chosen, cut };
    refresh();
  };
  fill(part("cuts"), [round], () => {
    const cuts = round?.cuts ?? [];
    const items = cuts.map((cut, index) => {
      const summary = make("summary", {}, make("span", {}, ...cutInWords(cut)));
      summary.addEventListener("click", (event) => {
        event.preventDefault();
        select(index);
      });
      return make("details", {}, summary, ...clausesOf(board(), cut));
    });
    const more = (round?.lemmas ?? 0) - cuts.length;
    return more > 0 ? [...items, make("p", { className: "quiet" }, `And ${counted(more, "more lemma")}.`)] : items;
  });
  part("cuts")
    .querySelectorAll("details")
    .forEach((details, index) => (details.open = index === chosen.cut));
}

/** @type {(solver: Solver, costs: Costs) => string} */
function endInWords(solver, { result, rounds, nodes }) {
  const after = solver === sat ? counted(rounds, "round") : counted(nodes, "node");
  const sought = noun() + withDrawing();
  if (result.verdict === "solvable") return `After ${after} it has a ${noun()}.`;
  if (result.verdict === "unknown") return `After ${after} it gave up: ${result.text}.`;
  if (solver === sat && rounds > 0)
    return `In round ${figure(rounds)} the formula has no model, so there is no ${sought}.`;
  return `${nodes > 0 ? `After ${after}` : "Without any search,"} it knows that there is no ${sought}: ${result.text}.`;
}

/**
 * The caption and the picture of the current frame. After the recorded frames comes one extra frame, which shows the
 * solver's result.
 * @type {(solver: Solver) => {words: string, scene: Scene, round?: Round}}
 */
function frameOf(solver) {
  const [{ parts, answer, error, state }, on] = [solver.run, board()];
  const [frame, before] = [parts.at(player.at), parts[player.at - 1]];
  if (!frame) {
    const route = answer?.result.route;
    const unfinished = state === "stopped" ? "You stopped it before it had a verdict." : error && sentence(error);
    return {
      words: answer ? endInWords(solver, answer) : unfinished,
      scene: { layers: route ? routeLayers(route) : [] },
    };
  }
  const numberOf = (/** @type {Round | SearchNode} */ of) => ("round" in of ? of.round : of.node + of.search);
  const skipped = before ? numberOf(frame) - numberOf(before) - 1 : 0;
  const gap = skipped > 0 ? ` Frames skipped just before this one: ${figure(skipped)}.` : "";
  if ("round" in frame)
    return { words: roundInWords(on, frame) + gap, scene: sceneOfRound(on, frame, chosen.cut), round: frame };
  return {
    words: nodeInWords(on, frame) + gap,
    scene: sceneOfNode(on, /** @type {SearchNode[]} */ (parts), player.at),
  };
}

/**
 * The position in the replay, as text such as "Round 3 of 20". Both numbers include any rounds or nodes that were not
 * recorded as frames. This keeps the text consistent with the totals that the page shows for each solver.
 * @type {(solver: Solver, at: number) => string}
 */
function counterOf(solver, at) {
  const { parts, answer } = solver.run;
  const numberOf = (/** @type {Round | SearchNode} */ of) => ("round" in of ? of.round : of.node);
  if (at >= parts.length) return "End";
  const total = answer?.[solver === sat ? "rounds" : "nodes"] ?? numberOf(parts[parts.length - 1]);
  return `${solver === sat ? "Round" : "Node"} ${figure(numberOf(parts[at]))} of ${figure(total)}`;
}

/**
 * Starts the next solver once the previous solver has finished, failed or been stopped. Only one solver runs at a time,
 * so that they do not slow each other down.
 */
function runSolvers() {
  for (const { run, name } of SOLVERS) {
    run.keepFor({ engine: name });
    if (run.answer) adopt(run.answer.result);
  }
  const isDue = isAsked || isSolvable() || isUnsolvable();
  starter.hidden = isDue;
  const next = [watched(), ...SOLVERS].find(({ run }) => run.state === "idle");
  if (isDue && SOLVERS.every(({ run }) => run.state !== "open")) next?.run.need({ engine: next.name });
}

/** @type {View} */
export const solversView = {
  update() {
    runSolvers();
    const solver = watched();
    for (const choice of choices) choice.checked = choice.value === solver.engine;
    showCosts(SOLVERS.map(({ run }) => run));
    showSwitches(solver);

    const { parts, answer, state } = solver.run;
    if (parts !== chosen.parts) player.rewind();
    player.pace = solver === sat ? 1000 : 300;
    player.update(parts.length + (answer || state === "stopped" ? 1 : 0), (at) => counterOf(solver, at));
    if (parts !== chosen.parts || chosen.frame !== player.at) chosen = { parts, frame: player.at, cut: 0 };
    const { words, scene, round } = frameOf(solver);
    fill(part("frame-words"), [words, board()], () => tied(words));
    showCuts(round);
    return scene;
  },
  command: () => ({
    verb: "solve",
    flags: [
      `--engine ${watched().name}`,
      `--timeout ${limits().watching_seconds}`,
      watched() === sat ? "--trace --stats" : "--stats",
    ],
  }),
  leave() {
    player.pause();
    for (const { run } of SOLVERS) if (run.state === "open") run.forget();
  },
};
