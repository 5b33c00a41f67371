// The third view: the SAT loop and the backtracker at work on the board, one after the other, and the default engine.

import { board, onEdit } from "../board/history.js";
import { button, fill, find, make, part } from "../dom.js";
import { Player } from "../panel/player.js";
import { tied } from "../panel/words.js";
import { BoardQuestion } from "../question.js";
import { refresh } from "../refresh.js";
import { isSolvable, isUnsolvable, noun, verdict } from "../study.js";
import { counted, figure, sentence } from "../text.js";
import { routeLayers } from "./answer.js";
import { showCosts } from "./costs.js";
import { clausesOf, cutInWords, nodeInWords, roundInWords, sceneOfNode, sceneOfRound } from "./frames.js";

/** @import {Costs, SearchNode, Round, Scene, Switch, View} from "../types.js" */

class Solver {
  /** @type {Switch[]} */
  switches = [];

  /**
   * @param {string} engine
   * @param {string} title
   * @param {string[]} flipped The switches that are not as the engine has them.
   */
  constructor(engine, title, flipped) {
    this.engine = engine;
    this.flipped = new Set(flipped);
    /** @type {BoardQuestion<Costs, Round | SearchNode>} */
    this.run = new BoardQuestion("watch", `Running ${title}`);
  }

  /** As `--engine` takes it. */
  get name() {
    const changed = this.switches.filter(({ name }) => this.flipped.has(name));
    return [this.engine, ...changed.map(({ name, on }) => (on ? `no-${name}` : name))].join(":");
  }
}

// With cuts and nothing else, the loop takes a few rounds that can each be understood.
const sat = new Solver("sat-plain", "the SAT loop", ["cuts"]);
const backtracker = new Solver("backtrack", "the backtracker", []);
const SOLVERS = [sat, backtracker, new Solver("auto", "the default engine", [])];

const player = new Player(part("solver-player"), 1000);
const satChoice = find("watch-sat", HTMLInputElement);
const watched = () => (satChoice.checked ? sat : backtracker);

/** On a board with no verdict, the solvers run only if the user says so. */
let isAsked = false;
let chosen = { frame: 0, cut: 0 };

function rewind() {
  player.rewind();
  chosen = { frame: 0, cut: 0 };
  refresh();
}

onEdit(() => {
  isAsked = false;
  rewind();
});
part("watched").addEventListener("change", rewind);
const starter = button("solvers-run", () => {
  isAsked = true;
  verdict.stop();
  refresh();
});

/** @param {Record<string, Switch[]>} switches By engine. */
export function offerSwitches(switches) {
  for (const solver of SOLVERS) solver.switches = switches[solver.engine];
}

/** @param {Solver} solver */
function showSwitches(solver) {
  /** @param {Switch} technique */
  const box = ({ name, about, on }) => {
    const onchange = () => {
      if (!solver.flipped.delete(name)) solver.flipped.add(name);
      solver.run.forget();
      rewind();
    };
    const input = make("input", { type: "checkbox", checked: on !== solver.flipped.has(name), onchange });
    return make("label", { className: "check" }, input, make("span", {}, make("code", {}, name), ` ${about}`));
  };
  fill(part("switches"), [solver], () => solver.switches.map(box));
}

/** @param {Round | undefined} round */
function showCuts(round) {
  const choose = (/** @type {number} */ cut) => {
    chosen = { ...chosen, cut };
    refresh();
  };
  fill(part("cuts"), [round], () => {
    const cuts = round?.cuts ?? [];
    const items = cuts.map((cut, index) => {
      const summary = make("summary", {}, make("span", {}, ...cutInWords(cut)));
      summary.addEventListener("click", (event) => {
        event.preventDefault();
        choose(index);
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
  if (result.verdict === "solvable") return `After ${after} it has a ${noun()}.`;
  if (result.verdict === "unknown") return `After ${after} it gave up: ${result.text}.`;
  if (solver === sat && rounds > 0)
    return `In round ${figure(rounds)} the formula has no model, so there is no ${noun()}.`;
  return `${nodes > 0 ? `After ${after}` : "With no choice made,"} it knows that there is no ${noun()}: ${result.text}.`;
}

/**
 * The frames are followed by one for the result.
 * @type {(solver: Solver) => {words: string, scene: Scene, round?: Round}}
 */
function frameOf(solver) {
  const [{ parts, answer, error }, on] = [solver.run, board()];
  const [frame, before] = [parts.at(player.at), parts[player.at - 1]];
  if (!frame) {
    const route = answer?.result.route;
    return {
      words: answer ? endInWords(solver, answer) : error && sentence(error),
      scene: { layers: route ? routeLayers(route) : [] },
    };
  }
  const numberOf = (/** @type {Round | SearchNode} */ of) => ("round" in of ? of.round : of.node);
  const skipped = before ? numberOf(frame) - numberOf(before) - 1 : 0;
  const gap = skipped > 0 ? ` The ${figure(skipped)} before it were not recorded.` : "";
  if ("round" in frame)
    return { words: roundInWords(on, frame) + gap, scene: sceneOfRound(on, frame, chosen.cut), round: frame };
  return {
    words: nodeInWords(on, frame) + gap,
    scene: sceneOfNode(on, /** @type {SearchNode[]} */ (parts), player.at),
  };
}

/** @type {View} */
export const solversView = {
  update() {
    const isDue = isAsked || isSolvable() || isUnsolvable();
    starter.hidden = isDue;
    // One at a time, so that none slows another.
    const next = [watched(), ...SOLVERS].find(({ run }) => run.state === "idle");
    if (isDue && SOLVERS.every(({ run }) => run.state !== "open" && run.state !== "stopped"))
      next?.run.need({ engine: next.name });
    showCosts(SOLVERS.map(({ run }) => run));
    showSwitches(watched());

    const { parts, answer } = watched().run;
    player.pace = watched() === sat ? 1000 : 300;
    player.update(parts.length + (answer ? 1 : 0));
    if (chosen.frame !== player.at) chosen = { frame: player.at, cut: 0 };
    const { words, scene, round } = frameOf(watched());
    fill(part("frame-words"), [words, board()], () => tied(words));
    showCuts(round);
    return scene;
  },
  command: () => ({
    verb: "solve",
    flags: [`--engine ${watched().name}`, watched() === sat ? "--trace --stats" : "--stats"],
  }),
  leave() {
    player.pause();
    for (const { run } of SOLVERS) if (run.state === "open" || run.state === "stopped") run.forget();
    if (!watched().run.answer) rewind();
  },
};
