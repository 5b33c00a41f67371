// The tables that compare the solvers side by side. They show each solver's result, time and amount of work.

import { fill, make, part } from "../dom.js";
import { noun, withDrawing } from "../study.js";
import { duration, figure } from "../text.js";

/** @import {Costs, SearchNode, Round} from "../types.js" */
/** @import {Question} from "../question.js" */
/** @typedef {Question<Costs, Round | SearchNode>} Run */

/** @param {number} count */
const brief = (count) =>
  count < 1e6 ? figure(count) : count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {Run} run */
function outcome({ answer, state }) {
  const none = `no ${noun()}${withDrawing()}`;
  if (answer) return { solvable: `a ${noun()}`, unsolvable: none, unknown: "gave up" }[answer.result.verdict];
  return { open: "running…", stopped: "stopped", refused: "failed", idle: "", lost: "", answered: "" }[state];
}

/**
 * A solver's costs so far. If the solver has not answered, the number of SAT rounds or search nodes comes from `parts`,
 * its list of progress reports. If the solver was stopped, `seconds` is how long it ran.
 * @type {(run: Run) => Partial<Costs>}
 */
function soFar({ answer, parts, state, askedAt, endedAt }) {
  if (answer) return answer;
  const [latest, seconds] = [parts.at(-1), state === "stopped" ? (endedAt - askedAt) / 1000 : undefined];
  if (!latest) return { seconds };
  return "round" in latest ? { seconds, rounds: latest.round } : { seconds, nodes: latest.node };
}

/** @param {Run[]} runs The solvers' runs, in the order of the columns. */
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
  const sources = runs.flatMap((run) => [run.state, run.parts.length, run.answer]);
  const findings = runs.map((run) => [outcome(run)]);
  fill(part("costs"), sources, () => [row("Finds", findings), row("Time", costs.map(time))]);
  fill(part("work"), sources, () => [
    counts("Steps", "steps"),
    counts("Rounds", "rounds"),
    counts("Clauses", "clauses"),
    counts("Nodes", "nodes"),
  ]);
}
