// The nearest board that has a route: to see, and to apply.

import { eraseAll, setBlocked } from "../board/edits.js";
import { nameOf, trace } from "../board/grid.js";
import { board, edit, onEdit } from "../board/history.js";
import { reveal } from "../canvas/stage.js";
import { button, fill, find, part } from "../dom.js";
import { tied } from "../panel/words.js";
import { BoardQuestion } from "../question.js";
import { refresh } from "../refresh.js";
import { counted, figure, listed, sentence } from "../text.js";

/** @import {Command, Progress, Repair, Scene} from "../types.js" */

/** So many squares of each kind are named. */
const NAMED = 8;

/** @type {BoardQuestion<Repair, Progress>} */
const repair = new BoardQuestion("repair", "Looking for the nearest repair");

let isShown = false;
let looksLonger = false;
onEdit(() => (isShown = looksLonger = false));

const only = find("repair-only", HTMLSelectElement);
only.addEventListener("change", () => repair.forget());

const shower = button("repair-show", () => {
  isShown = !isShown;
  if (isShown && repair.answer) reveal([...repair.answer.block, ...repair.answer.open]);
  refresh();
});

const applier = button("repair-apply", () => {
  if (!repair.answer) return;
  edit(setBlocked(setBlocked(eraseAll(board()), repair.answer.open, false), repair.answer.block, true));
  part("tab-answer").focus();
});

const longer = button("repair-longer", () => {
  looksLonger = true;
  repair.forget();
});

/** @param {Repair} found */
const isFewest = (found) => found.block.length + found.open.length === found.least;

/** @param {Repair} found */
function inWords(found) {
  /** @type {(verb: string, squares: number[]) => string[]} */
  const change = (verb, squares) => {
    const names = squares.slice(0, NAMED).map((square) => nameOf(board(), square));
    return squares.length === 0
      ? []
      : [`${verb} ${listed(squares.length > NAMED ? [...names, `${figure(squares.length - NAMED)} more`] : names)}`];
  };
  const edits = counted(found.block.length + found.open.length, "edit");
  const bound = isFewest(found)
    ? `${edits}, the fewest possible`
    : `${edits}; any repair needs at least ${figure(found.least)}`;
  const erases = board().lines.size + board().crosses.size > 0 ? " It erases your lines and crosses." : "";
  return `${sentence([...change("block", found.block), ...change("open", found.open)].join("; "))} That is ${bound}.${erases}`;
}

/**
 * @param {boolean} isDue Whether a repair is what the board needs.
 * @returns {Scene | undefined} The repaired board, if the user wants to see it.
 */
export function showRepair(isDue) {
  part("repair").hidden = !isDue;
  if (!isDue) return undefined;
  repair.need({ only: only.value || null, longer: looksLonger });
  const found = repair.answer;
  fill(part("repair-words"), [found, repair.state], () => {
    if (found) return tied(inWords(found));
    return [
      repair.state === "refused"
        ? sentence(repair.error)
        : repair.state === "stopped"
          ? "None was found before you stopped."
          : "Looking…",
    ];
  });
  shower.hidden = applier.hidden = !found;
  shower.ariaPressed = String(isShown);
  longer.hidden = looksLonger || (found ? isFewest(found) : !repair.error.includes("before any repair"));
  if (!found || !isShown) return undefined;
  return {
    hidesLinks: true,
    layers: [
      { shape: "closed", ink: "alarm", items: found.block, meaning: "to block" },
      { shape: "opened", ink: "calm", items: found.open, meaning: "to open" },
      { shape: "lines", ink: "route", items: trace(board(), found.route).edges, meaning: "the route after the repair" },
    ],
  };
}

/** @returns {Command | undefined} */
export function repairCommand() {
  if (!isShown || !repair.answer) return undefined;
  const flags = [...(only.value ? [`--only ${only.value}`] : []), `--budget ${repair.answer.budget}`];
  return { verb: "repair", flags, takes: "goal" };
}

export function leaveRepair() {
  if (repair.state === "open") repair.forget();
}
