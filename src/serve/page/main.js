// Puts the page together, and gives it its first board.

import { keepAddress, readAddress } from "./board/address.js";
import { startControls } from "./board/controls.js";
import { fromSketch } from "./board/grid.js";
import { amend, edit } from "./board/history.js";
import "./board/keyboard.js";
import "./board/pointer.js";
import { fit, show } from "./canvas/stage.js";
import { startOpening } from "./dialogs/open.js";
import "./dialogs/save.js";
import { offer } from "./dialogs/shelf.js";
import { button, find } from "./dom.js";
import { tell } from "./notice.js";
import { showCommand } from "./panel/command.js";
import { showProgress } from "./panel/progress.js";
import { offerSwitches } from "./views/solvers.js";
import { chooseTab, currentTab, currentView } from "./panel/tabs.js";
import { showVerdict } from "./panel/verdict.js";
import { onRefresh, refresh } from "./refresh.js";
import { fetchCatalogue } from "./server.js";
import { study } from "./study.js";
import { sentence } from "./text.js";

const catalogue = await fetchCatalogue();

/** @returns Whether the address has a board, which is then handed to `take`. */
function follow(/** @type {typeof edit} */ take) {
  try {
    const found = readAddress(catalogue.limits);
    if (!found) return false;
    take(found.board);
    chooseTab(found.tab);
    fit();
    return true;
  } catch (error) {
    tell(sentence(error instanceof Error ? error.message : String(error)));
    return false;
  }
}

const { brought, solvable } = catalogue;
offer(brought);
if (!follow(amend)) {
  amend(fromSketch(brought.boards[0] ?? solvable[0].board));
  chooseTab(brought.mazes ? "robot" : "answer");
}
addEventListener("hashchange", () => follow(edit) || refresh());

startControls(catalogue.limits);
startOpening(catalogue);
offerSwitches(catalogue.switches);
button("help-open", () => find("help", HTMLDialogElement).showModal());
for (const close of document.querySelectorAll("dialog .close")) {
  close.addEventListener("click", () => close.closest("dialog")?.close());
}

onRefresh(() => {
  study();
  show(currentView().update());
  showVerdict();
  showProgress();
  showCommand(currentView().command());
  keepAddress(currentTab());
});
refresh();
document.body.inert = false;
