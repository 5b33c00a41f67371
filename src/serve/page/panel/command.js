// Shows the `rooktour` command that gives the same result as the page's current view. If there is no such command,
// shows a note that says why.

import { board } from "../board/history.js";
import { copy, find, part, write } from "../dom.js";
import { verdict } from "../study.js";
import { figure } from "../text.js";

/** @import {Command} from "../types.js" */

/** If a command is longer than this, its middle is not shown. The Copy button still copies all of it. */
const LONGEST_SHOWN = 2000;

/**
 * Builds the command for a POSIX shell. The board is passed as a URL in single quotes, or as a here-document with the
 * delimiter END. The URL never contains a single quote, and the here-document never contains the line END, so
 * nothing needs escaping.
 * @type {(command: Command) => {line: string, note: string}}
 */
function spell({ verb, flags = [], takes }) {
  // `inputs` comes from the server, and holds the board as text that a command can read. `inputs.lined` includes the
  // lines and crosses that the user drew, and `inputs.bare` omits them.
  const inputs = verdict.parts[0]?.inputs;
  if (!inputs) return { line: "", note: "" };
  const isLined = inputs.has_lines && !takes;
  const input = isLined ? inputs.lined : inputs.bare;
  if (!input) {
    const what = isLined ? "your lines and crosses together with these walls, doors or starts" : "these starts and ends";
    return { line: "", note: `There is no equivalent command, because no file format can hold ${what}.` };
  }
  const { text, is_link, places, goal } = input;
  const question = [...places, ...(goal && takes !== "floor" ? [goal] : []), ...(isLined ? ["--keep-lines"] : [])];
  const words = ["rooktour", verb, ...flags, ...question].join(" ");
  return {
    line: is_link ? `${words} '${text}'` : `${words} <<'END'\n${text}\nEND`,
    note: isLined && board().walls.size > 0 ? "No file format holds both lines and walls, so the board in this command has a cross for each wall." : "",
  };
}

/** @param {string} line */
function abridged(line) {
  if (line.length <= LONGEST_SHOWN) return line;
  const gap = `[… ${figure(line.length - LONGEST_SHOWN)} characters are not shown; Copy gives them all …]`;
  return `${line.slice(0, LONGEST_SHOWN / 2)} ${gap} ${line.slice(-LONGEST_SHOWN / 2)}`;
}

/**
 * Sets up a box that shows a command. The box consists of the elements `${id}-text`, `${id}-copy` and `${id}-note`.
 * Returns a function that puts a new command in the box.
 * @param {string} id
 * @returns {(command: Command | null) => void}
 */
export function commandBox(id) {
  const copier = find(`${id}-copy`, HTMLButtonElement);
  let whole = "";
  copier.addEventListener("click", () => whole && void copy(copier, whole));
  return (command) => {
    const { line, note } = command ? spell(command) : { line: "", note: "" };
    whole = line;
    write(part(`${id}-text`), abridged(line));
    write(part(`${id}-note`), note);
    copier.ariaDisabled = String(!line);
  };
}
