// Messages that stand above the board: one that can be dismissed, and one for as long as the server is away.

import { button, part, write } from "./dom.js";
import { questions } from "./question.js";
import { onRefresh } from "./refresh.js";
import { serverIsLost } from "./server.js";

button("notice-close", () => tell(""));

/** @param {string} message Nothing takes the last one away. */
export function tell(message) {
  part("notice").hidden = !message;
  write(part("notice-text"), message);
}

onRefresh(() => {
  part("lost").hidden = !serverIsLost();
  if (serverIsLost()) return;
  for (const question of questions) if (question.state === "lost") question.forget();
});
