// The two messages above the board. One is a notice that the user can dismiss. The other is a warning that stays for as
// long as the server cannot be reached.

import { button, part, write } from "./dom.js";
import { questions } from "./question.js";
import { onRefresh } from "./refresh.js";
import { serverIsLost } from "./server.js";

button("notice-close", () => tell(""));

/** @param {string} message The notice to show. An empty string removes the current one. */
export function tell(message) {
  part("notice").hidden = !message;
  write(part("notice-text"), message);
}

onRefresh(() => {
  part("lost").hidden = !serverIsLost();
  if (serverIsLost()) return;
  for (const question of questions) if (question.state === "lost") question.forget();
});
