// The headline above every view of the page. By default it says whether the board has a route. A view that is about
// something else, such as the Robot view, supplies its own headline.

import { board } from "../board/history.js";
import { fill, part, write } from "../dom.js";
import { explained, noun, verdict, withDrawing } from "../study.js";
import { sentence } from "../text.js";
import { tied } from "./words.js";

/** @import {Headline} from "../types.js" */

/** @returns {Headline} */
function ofNoRoute() {
  const found = explained();
  // There are two cases: the board has no route at all, or it has routes but none fits what the user drew. Only the
  // server's explanation tells the cases apart. Until the explanation arrives, use a title that is true in both.
  if (!found) {
    const detail = sentence(verdict.answer?.text ?? "");
    return { state: "unsolvable", title: `There is no ${noun()}${withDrawing()}`, detail };
  }
  const [{ text, terms }] = found.reasons[0].statements;
  const title = found.blame.length > 0 ? "What you drew cannot be finished" : `There is no ${noun()}`;
  return { state: "unsolvable", title, detail: text, terms };
}

/** @returns {Headline} */
function ofVerdict() {
  const text = verdict.answer?.text;
  switch (verdict.answer?.verdict ?? verdict.state) {
    case "solvable": {
      const detail = sentence(`a ${text}${withDrawing() && " fits what you drew"}`);
      return { state: "solvable", title: `There is a ${noun()}`, detail };
    }
    case "unsolvable":
      return ofNoRoute();
    case "unknown":
      return { state: "unknown", title: "Undecided", detail: sentence(`${text}. There may or may not be a ${noun()}`) };
    case "stopped":
      return { state: "unknown", title: "Undecided", detail: "You stopped the search." };
    case "refused":
      return { state: "unknown", title: "No verdict", detail: sentence(verdict.error) };
    case "lost":
      return { state: "unknown", title: "No verdict", detail: "The verdict will appear when the server is back." };
    default:
      return { state: "pending", title: "Deciding…", detail: "" };
  }
}

/** @param {Headline} headline */
export function showHeadline({ state, title, detail, terms } = ofVerdict()) {
  const box = part("verdict");
  // Freeze the box's height while an answer is pending, so that the content below does not jump at each edit.
  if (state !== "pending") box.style.height = "";
  else if (box.dataset.state !== "pending") box.style.height = `${box.offsetHeight}px`;
  box.dataset.state = state;
  box.ariaBusy = String(state === "pending");
  box.querySelector("use")?.setAttribute("href", `#icon-${state}`);
  write(part("verdict-title"), title);
  fill(part("verdict-detail"), [detail, terms, board()], () => tied(detail, terms));
}
