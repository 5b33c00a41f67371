// The Robot view, which treats the board as a maze and shows the walk of a robot with one hand on the wall.

import { COMPASS, moveOf, nameOf, squareAfter, trace } from "../board/grid.js";
import { board, edit } from "../board/history.js";
import { button, copy, enter, fill, find, part } from "../dom.js";
import { Player } from "../panel/player.js";
import { tied } from "../panel/words.js";
import { BoardQuestion } from "../question.js";
import { limits } from "../server.js";
import { choose, isDefault, setting } from "../settings.js";
import { counted, figure, sentence } from "../text.js";

/** @import {Headline, RobotWalk, Scene, View} from "../types.js" */

/** Draw this many of the most recent moves in bold. */
const TAIL = 6;
/** Show at most this many moves as text, since more would be slow to lay out. The Copy button copies all moves. */
const MOST_SPELLED = 10_000;

/** @type {BoardQuestion<RobotWalk>} */
const walk = new BoardQuestion("walk", "Walking");

const player = new Player(part("robot-player"), 140);
const FIELDS = /** @type {const} */ ([
  ["hand", find("robot-hand", HTMLSelectElement)],
  ["facing", find("robot-facing", HTMLSelectElement)],
  ["energy", find("robot-energy", HTMLInputElement)],
]);
for (const [name, field] of FIELDS) field.addEventListener("change", () => choose(name, field.value));

/** @type {RobotWalk | null} */
let shown = null;

/** The limit on the robot's moves, read from the Energy field. Returns null if the field is invalid. */
function energy() {
  const steps = setting("energy") === "" ? NaN : Number(setting("energy"));
  return Number.isInteger(steps) && steps >= 0 && steps <= limits().energy ? steps : null;
}

const marker = button("robot-marks", () => {
  const on = board();
  const squares = Array.from({ length: on.rows * on.cols }, (_, square) => square);
  const open = squares.filter((square) => !on.blocks.has(square));
  edit({ ...on, tour: true, starts: new Set(open.slice(0, 1)), ends: new Set(open.slice(1).slice(-1)) });
});

const copier = button("robot-copy", () => void copy(copier, walk.answer?.walk.moves ?? ""));

/** @type {(found: RobotWalk) => Headline} */
function outcomeOf({ outcome, walk: { moves } }) {
  const steps = counted(moves.length, "step");
  if (outcome === "escaped") return { state: "solvable", title: "The robot gets out", detail: `It takes ${steps}.` };
  const title = outcome === "tired" ? "The robot runs out of energy" : "The robot never gets out";
  if (outcome === "tired") return { state: "unsolvable", title, detail: `It is not out after ${steps}.` };
  return { state: "unsolvable", title, detail: moves ? `After ${steps} its walk repeats.` : "It is shut in." };
}

/** @type {(found: RobotWalk) => Scene} */
function showStep(found) {
  const [on, { moves, edges }] = [board(), trace(board(), found.walk)];
  const last = moves[player.at - 1];
  const [square, way] = player.at > 0 ? [squareAfter(on, last), last & 3] : [found.walk.start, (moves[0] ?? 0) & 3];
  const where = nameOf(on, square);
  const words =
    player.at > 0 ? `Step ${figure(player.at)} goes ${COMPASS[way]}, to ${where}.` : `It starts on ${where}.`;
  fill(part("robot-step"), [words, on], () => tied(words));
  const more = moves.length > MOST_SPELLED ? ` and ${figure(moves.length - MOST_SPELLED)} more` : "";
  fill(part("robot-moves"), [found], () => [found.walk.moves.slice(0, MOST_SPELLED) + more]);
  return {
    fadesLinks: true,
    layers: [
      { shape: "area", ink: "calm", items: found.exits, meaning: "exit" },
      { shape: "dots", ink: "route", items: edges.slice(player.at), meaning: "still to walk" },
      { shape: "lines", ink: "route", items: edges.slice(0, player.at), meaning: "walked" },
      { shape: "bold", ink: "route", items: edges.slice(Math.max(player.at - TAIL, 0), player.at) },
      { shape: "robot", ink: "alarm", items: [moveOf(square, way)], meaning: "the robot" },
    ],
  };
}

/** @type {View} */
export const robotView = {
  update() {
    for (const [name, field] of FIELDS) enter(field, setting(name));
    const robot = { right_hand: setting("hand") === "right", facing: setting("facing") || null, energy: energy() };
    if (robot.energy === null) walk.keepFor({ robot });
    else walk.need({ robot });
    part("robot-energy").ariaInvalid = String(robot.energy === null);
    const found = walk.answer;
    if (found !== shown) player.rewind();
    shown = found;
    const steps = found?.walk.moves.length ?? 0;
    player.update(found ? steps + 1 : 0, (at) => `${figure(at)} / ${figure(steps)}`);
    marker.hidden = walk.state !== "refused" || (board().tour && board().starts.size === 1 && board().ends.size > 0);
    part("robot-step").hidden = !found;
    part("robot-walk").hidden = steps === 0;
    return found ? showStep(found) : { layers: [], fadesLinks: true };
  },
  headline() {
    if (walk.answer) return outcomeOf(walk.answer);
    const fault = energy() === null ? `the energy must be a whole number from 0 to ${figure(limits().energy)}` : walk.error;
    if (walk.state === "stopped") return { state: "unknown", title: "No walk", detail: "You stopped it." };
    if (fault) return { state: "unknown", title: "No walk", detail: sentence(fault) };
    return { state: "pending", title: "Walking…", detail: "" };
  },
  command() {
    if (energy() === null) return null;
    const flags = [
      isDefault("hand") ? [] : [`--hand ${setting("hand")}`],
      isDefault("facing") ? [] : [`--facing ${setting("facing")}`],
      isDefault("energy") ? [] : [`--max-steps ${energy()}`],
    ];
    return { verb: "maze", flags: flags.flat(), takes: "floor" };
  },
  leave: () => player.pause(),
};
