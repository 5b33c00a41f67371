// The part of the Answer view that offers a *repair*: the fewest squares to block or open so that the board has a
// route. The user can preview the repair and apply it.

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

/** The panel lists at most this many squares to block, and this many to open. Longer lists would crowd it. */
const NAMED = 8;

/** @type {BoardQuestion<Repair, Progress>} */
const repair = new BoardQuestion("repair", "Looking for the nearest repair");

/**
 * A second search, with a larger time budget. While it runs, the page still shows the result of the first search.
 * @type {BoardQuestion<Repair, Progress>}
 */
const longerRepair = new BoardQuestion("repair", "Looking longer for a repair");

let isShown = false;
let looksLonger = false;
onEdit(() => (isShown = looksLonger = false));

const only = find("repair-only", HTMLSelectElement);
only.addEventListener("change", () => {
  looksLonger = false;
  longerRepair.forget();
});

/** @param {Repair} found */
const editsOf = (found) => found.block.length + found.open.length;

/** The best repair so far. */
function best() {
  const [first, second] = [repair.answer, longerRepair.answer];
  return first && second && editsOf(first) < editsOf(second) ? first : (second ?? first);
}

const shower = button("repair-show", () => {
  isShown = !isShown;
  const found = best();
  if (isShown && found) reveal([...found.block, ...found.open]);
  refresh();
});

const applier = button("repair-apply", () => {
  const found = best();
  if (!found) return;
  edit(setBlocked(setBlocked(eraseAll(board()), found.open, false), found.block, true));
  part("tab-answer").focus();
});

const longer = button("repair-longer", () => {
  looksLonger = true;
  longerRepair.forget();
});

/** @param {Repair} found */
const isFewest = (found) => editsOf(found) === found.least;

/** @param {Repair} found */
function inWords(found) {
  /** @type {(verb: string, squares: number[]) => string[]} */
  const change = (verb, squares) => {
    const names = squares.slice(0, NAMED).map((square) => nameOf(board(), square));
    return squares.length === 0
      ? []
      : [`${verb} ${listed(squares.length > NAMED ? [...names, `${figure(squares.length - NAMED)} more`] : names)}`];
  };
  const edits = counted(editsOf(found), "edit");
  const bound = isFewest(found)
    ? `${edits}, the fewest possible`
    : `${edits}; any repair needs at least ${figure(found.least)}`;
  const erases = board().lines.size + board().crosses.size > 0 ? " Applying it erases your lines and crosses." : "";
  return `${sentence([...change("block", found.block), ...change("open", found.open)].join("; "))} That is ${bound}.${erases}`;
}

/**
 * @param {boolean} isDue Whether to offer a repair. The caller passes false if the board is unsolvable only because
 *   of the lines and crosses that the user drew.
 * @returns {Scene | undefined} The repaired board, if the user wants to see it.
 */
export function showRepair(isDue) {
  part("repair").hidden = !isDue;
  if (!isDue) return undefined;
  repair.need({ only: only.value || null, longer: false });
  if (looksLonger) longerRepair.need({ only: only.value || null, longer: true });
  const [found, latest] = [best(), looksLonger ? longerRepair : repair];
  fill(part("repair-words"), [found, latest.state], () => {
    if (found) return tied(inWords(found));
    if (latest.state === "refused") return [sentence(latest.error)];
    return [latest.state === "stopped" ? "You stopped the search before it gave a repair." : "Looking…"];
  });
  shower.hidden = applier.hidden = !found;
  shower.ariaPressed = String(isShown);
  longer.hidden = (looksLonger && latest.state !== "stopped") || (found ? isFewest(found) : !repair.error.includes("before any repair"));
  if (!found || !isShown) return undefined;
  return {
    fadesLinks: true,
    layers: [
      { shape: "closed", ink: "alarm", items: found.block, meaning: "to block" },
      { shape: "opened", ink: "calm", items: found.open, meaning: "to open" },
      { shape: "lines", ink: "route", items: trace(board(), found.route).edges, meaning: "the route after the repair" },
    ],
  };
}

/** @returns {Command | undefined} */
export function repairCommand() {
  const found = best();
  if (!isShown || !found) return undefined;
  const flags = [...(only.value ? [`--only ${only.value}`] : []), `--budget ${found.budget}`];
  return { verb: "repair", flags, takes: "goal" };
}

export function leaveRepair() {
  for (const question of [repair, longerRepair]) if (question.state === "open") question.forget();
}
