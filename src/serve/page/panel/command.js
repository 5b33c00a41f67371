// The command that does what the page shows.

import { button, copy, part, write } from "../dom.js";
import { verdict } from "../study.js";

/** @import {Command, Input} from "../types.js" */

/** A longer command is shown with its middle left out, and copied whole. */
const LONGEST_SHOWN = 2000;

let whole = "";
const copier = button("command-copy", () => void copy(copier, whole));

/** The board as a command takes it, which comes ahead of the verdict. */
const input = () => verdict.parts[0]?.input;

/**
 * For a POSIX shell. No format that the server writes has a quote in it, or a line that says END.
 * @param {Command} command
 */
export function commandLine({ verb, flags = [], takes }) {
  const found = input();
  if (!found) return "";
  const { text, is_link, places, goal, has_lines } = found;
  const question = [
    ...places,
    ...(goal && takes !== "floor" ? [goal] : []),
    ...(has_lines && !takes ? ["--keep-lines"] : []),
  ];
  const words = ["rooktour", verb, ...flags, ...question].join(" ");
  return is_link ? `${words} '${text}'` : `${words} <<'END'\n${text}\nEND`;
}

/** @type {(command: Command, found: Input | null | undefined) => string} */
function caveat({ takes }, found) {
  if (found === null) return "No file can hold this board's marks.";
  return found?.drops_lines && !takes
    ? "It leaves out your lines: no file holds them beside walls, doors or several starts."
    : "";
}

/** @param {Command} command */
export function showCommand(command) {
  whole = commandLine(command);
  const half = LONGEST_SHOWN / 2;
  write(part("command-text"), whole.length > LONGEST_SHOWN ? `${whole.slice(0, half)} … ${whole.slice(-half)}` : whole);
  write(part("command-caveat"), caveat(command, input()));
  copier.ariaDisabled = String(!whole);
}
