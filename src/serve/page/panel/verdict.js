// The verdict, which stands above every view.

import { board } from "../board/history.js";
import { fill, part, write } from "../dom.js";
import { explained, noun, verdict } from "../study.js";
import { sentence } from "../text.js";
import { tied } from "./words.js";

/** @returns {[state: string, title: string, detail: string]} */
function inWords() {
  const given = board().lines.size + board().crosses.size > 0;
  switch (verdict.answer?.verdict ?? verdict.state) {
    case "solvable":
      return [
        "solvable",
        `There is a ${noun()}`,
        sentence(`a ${verdict.answer?.text}${given ? " keeps to what you drew" : ""}`),
      ];
    case "unsolvable": {
      const why = explained()?.reasons[0].sentences[0] ?? sentence(verdict.answer?.text ?? "");
      return [
        "unsolvable",
        explained()?.blame.length ? "What you drew cannot be finished" : `There is no ${noun()}`,
        why,
      ];
    }
    case "unknown":
      return ["unknown", "Undecided", sentence(`${verdict.answer?.text}. There may be a ${noun()} or not`)];
    case "stopped":
      return ["unknown", "Undecided", "You stopped the search."];
    case "refused":
      return ["unknown", "No verdict", sentence(verdict.error)];
    case "lost":
      return ["unknown", "No verdict", "It comes when the server is back."];
    default:
      return ["pending", "Deciding…", ""];
  }
}

export function showVerdict() {
  const [state, title, detail] = inWords();
  part("verdict").dataset.state = state;
  part("verdict").ariaBusy = String(state === "pending");
  part("verdict").querySelector("use")?.setAttribute("href", `#icon-${state}`);
  write(part("verdict-title"), title);
  fill(part("verdict-detail"), [detail, board()], () => tied(detail));
}
