// Sends the user's text or files to the server, which parses them into boards.

import { limits } from "../server.js";
import { counted, sentence } from "../text.js";

/** @import {Opened} from "../types.js" */
/** @import {Question} from "../question.js" */
/** @typedef {{opened: Opened} | {fault: string} | null} Outcome Null if the reading was cancelled. */

/** @type {(question: Question<Opened>, source: Blob, settings: URLSearchParams) => Promise<Outcome>} */
async function readOne(question, source, settings) {
  const { bytes } = limits();
  if (source.size > bytes) {
    return { fault: `The page reads at most ${bytes >> 20} MB; the command line reads larger files.` };
  }
  // A browser refuses to read a file that has changed since the user chose it. If the browser refused during the
  // request, the error would look like a network failure. So the file is loaded before the request is made.
  const content = await source.arrayBuffer().catch(() => null);
  if (!content) return { fault: "The file has changed since you chose it, or it cannot be read. Choose it again." };
  const opened = await question.send(`/api/read?${settings}`, new Blob([content]));
  if (opened) return { opened };
  return question.error ? { fault: sentence(question.error.replace(/^the input: /, "")) } : null;
}

/** @type {(question: Question<Opened>, text: string, settings: URLSearchParams) => Promise<Outcome>} */
export function readText(question, text, settings) {
  // The browser sends the text as UTF-8. A byte-order mark makes the server decode it as UTF-8, even if the user chose
  // another encoding.
  return readOne(question, new Blob(["\ufeff", text]), settings);
}

/**
 * Reads several files into one list of boards. If a file cannot be read, it is skipped, and a note tells the user so.
 * The outcome is a `fault` only if no file yields a board.
 * @type {(question: Question<Opened>, files: File[], settings: URLSearchParams) => Promise<Outcome>}
 */
export async function readFiles(question, files, settings) {
  /** @type {Opened} */
  const all = { boards: [], mazes: true, notes: [] };
  /** @type {string[]} */
  const faults = [];
  let [squares, read] = [0, 0];
  for (const file of files) {
    const outcome = await readOne(question, file, settings);
    if (!outcome) return null;
    if ("fault" in outcome) {
      faults.push(`${file.name}: ${outcome.fault}`);
      continue;
    }
    const { boards, mazes, notes } = outcome.opened;
    const fitting = boards.filter(({ rows, cols }, index) => {
      squares += rows * cols;
      return all.boards.length + index < limits().shelf_boards && squares <= limits().shelf_squares;
    });
    all.boards.push(...fitting);
    all.mazes &&= mazes;
    all.notes.push(...notes.map((note) => (files.length > 1 ? `in ${file.name}, ${note}` : note)));
    read += Number(fitting.length > 0);
    if (fitting.length < boards.length) {
      all.notes.push(`the page has no room for more boards, so reading stopped in ${file.name}`);
      break;
    }
  }
  if (all.boards.length === 0) return { fault: faults.join(" ") };
  const notes = [...faults.map((fault) => `not opened: ${fault}`), ...all.notes];
  const total = `opened ${counted(all.boards.length, "board")} from ${counted(read, "file")}`;
  return { opened: { ...all, notes: files.length > 1 ? [total, ...notes] : notes } };
}
