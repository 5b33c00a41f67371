// The fourth view: the board as a maze, and the walk of a robot with one hand on the wall.

import { COMPASS, moveOf, nameOf, squareAfter, trace } from "../board/grid.js";
import { board, edit } from "../board/history.js";
import { button, fill, find, part, write } from "../dom.js";
import { Player } from "../panel/player.js";
import { tied } from "../panel/words.js";
import { BoardQuestion } from "../question.js";
import { counted, figure, sentence } from "../text.js";

/** @import {RobotWalk, Scene, View} from "../types.js" */

/** The latest steps, which are drawn bold. */
const TAIL = 6;

/** @type {BoardQuestion<RobotWalk>} */
const walk = new BoardQuestion("walk", "Walking");

const player = new Player(part("robot-player"), 140);
const [hand, facing] = ["robot-hand", "robot-facing"].map((id) => find(id, HTMLSelectElement));
const energy = find("robot-energy", HTMLInputElement);

/** @type {RobotWalk | null} */
let shown = null;

part("robot-settings").addEventListener("change", () => {
  if (!energy.validity.valid) energy.value = energy.defaultValue;
  walk.forget();
});

const marker = button("robot-marks", () => {
  const on = board();
  const open = Array.from({ length: on.rows * on.cols }, (_, square) => square).filter(
    (square) => !on.blocks.has(square),
  );
  edit({ ...on, tour: true, starts: new Set(open.slice(0, 1)), ends: new Set(open.slice(1).slice(-1)) });
});

/** @param {RobotWalk} found */
function outcomeOf({ outcome, walk: { moves } }) {
  const steps = counted(moves.length, "step");
  if (outcome === "escaped") return `The robot gets out in ${steps}.`;
  if (outcome === "tired") return `The robot runs out of energy after ${steps}.`;
  return moves.length === 0 ? "The robot is shut in." : `The robot never gets out: after ${steps} its walk repeats.`;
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
  return {
    hidesLinks: true,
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
    walk.need({
      robot: { right_hand: hand.value === "right", facing: facing.value || null, energy: energy.valueAsNumber },
    });
    const found = walk.answer;
    if (found !== shown) player.rewind();
    shown = found;
    player.update(found ? found.walk.moves.length + 1 : 0, 0);
    write(part("robot-outcome"), found ? outcomeOf(found) : walk.error && sentence(walk.error));
    marker.hidden = walk.state !== "refused" || (board().starts.size === 1 && board().ends.size > 0);
    part("robot-step").hidden = !found;
    return found ? showStep(found) : { layers: [], hidesLinks: true };
  },
  command() {
    const flags = [
      hand.value === "right" ? ["--hand right"] : [],
      facing.value ? [`--facing ${facing.value}`] : [],
      energy.value === energy.defaultValue ? [] : [`--max-steps ${energy.valueAsNumber}`],
    ];
    return { verb: "maze", flags: flags.flat(), takes: "floor" };
  },
  leave: () => player.pause(),
};
