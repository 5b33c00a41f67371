// The table in which the solvers' costs stand side by side.

import { fill, make, part } from "../dom.js";
import { noun } from "../study.js";
import { duration, figure } from "../text.js";

/** @import {Costs, SearchNode, Round} from "../types.js" */
/** @import {Question} from "../question.js" */
/** @typedef {Question<Costs, Round | SearchNode>} Run */

/** @param {number} count */
const brief = (count) =>
  count < 1e6 ? figure(count) : count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {Run} run */
function outcome({ answer, state }) {
  if (answer) return { solvable: `a ${noun()}`, unsolvable: `no ${noun()}`, unknown: "gave up" }[answer.result.verdict];
  return { open: "running…", stopped: "stopped", refused: "failed", idle: "", lost: "", answered: "" }[state];
}

/**
 * While a solver runs, its latest frame tells how far it is.
 * @type {(run: Run) => Partial<Costs>}
 */
function soFar({ answer, parts }) {
  const latest = parts.at(-1);
  if (answer || !latest) return answer ?? {};
  return "round" in latest ? { rounds: latest.round } : { nodes: latest.node };
}

/** @param {Run[]} runs In the order of the columns. */
export function showCosts(runs) {
  const costs = runs.map(soFar);
  const most = Math.max(...costs.map(({ seconds = 0 }) => seconds));
  /** @param {Partial<Costs>} cost */
  const time = ({ seconds }) => {
    if (seconds === undefined) return ["–"];
    const bar = make("span", { className: "bar" });
    bar.style.width = `${(100 * seconds) / most}%`;
    return [duration(seconds), bar];
  };
  /** @type {(heading: string, cells: (Node | string)[][]) => HTMLElement} */
  const row = (heading, cells) =>
    make("tr", {}, make("th", { scope: "row" }, heading), ...cells.map((cell) => make("td", {}, ...cell)));
  /** @type {(heading: string, name: "steps" | "rounds" | "clauses" | "nodes") => HTMLElement} */
  const counts = (heading, name) =>
    row(
      heading,
      costs.map((cost) => [cost[name] ? brief(cost[name]) : "–"]),
    );
  fill(
    part("costs"),
    runs.flatMap((run) => [run.state, run.parts.length, run.answer]),
    () => [
      row(
        "Finds",
        runs.map((run) => [outcome(run)]),
      ),
      row("Time", costs.map(time)),
      counts("Steps", "steps"),
      counts("Rounds", "rounds"),
      counts("Clauses", "clauses"),
      counts("Nodes", "nodes"),
    ],
  );
}
