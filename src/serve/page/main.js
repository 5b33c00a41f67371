// The page's entry point. It connects the modules, and loads the first board.

import { keepAddress } from "./board/address.js";
import { startControls } from "./board/controls.js";
import { amend } from "./board/history.js";
import "./board/keyboard.js";
import "./board/pointer.js";
import { keepSession, resumeSession } from "./board/session.js";
import { show } from "./canvas/stage.js";
import { startOpening } from "./dialogs/open.js";
import "./dialogs/save.js";
import { open, openAddress } from "./dialogs/shelf.js";
import { button, find } from "./dom.js";
import { tell } from "./notice.js";
import { commandBox } from "./panel/command.js";
import { showProgress } from "./panel/progress.js";
import { currentTab, currentView } from "./panel/tabs.js";
import { showHeadline } from "./panel/verdict.js";
import { onRefresh, refresh } from "./refresh.js";
import { fetchCatalogue } from "./server.js";
import { study } from "./study.js";
import { messageOf, sentence } from "./text.js";
import { offerSwitches } from "./views/solvers.js";

const catalogue = await fetchCatalogue();

/**
 * Shows the board that is encoded in `hash`, the part of the page's URL from `#` onwards. If `hash` holds no valid
 * board, the page keeps its current board.
 * @type {typeof openAddress}
 */
function follow(hash, how) {
  try {
    if (hash.length > 1) openAddress(hash, how);
  } catch (error) {
    tell(sentence(messageOf(error)));
  }
  refresh();
}

const [{ brought, solvable }, session] = [catalogue, resumeSession()];
const first = brought.boards.length > 0 ? brought : { ...brought, boards: [solvable[0].board] };
open(session.address.length > 1 ? { ...first, notes: [] } : first, { take: amend });
follow(session.address, { take: amend, among: session.shelf });
addEventListener("hashchange", () => follow(location.hash));
keepSession(currentTab);

startControls();
startOpening(catalogue);
offerSwitches(catalogue.switches);
button("help-open", () => find("help", HTMLDialogElement).showModal());
for (const close of document.querySelectorAll("dialog .close")) {
  close.addEventListener("click", () => close.closest("dialog")?.close());
}

const showCommand = commandBox("command");
onRefresh(() => {
  const view = currentView();
  study();
  show(view.update());
  showHeadline(view.headline?.());
  showProgress();
  showCommand(view.command());
  keepAddress(currentTab());
});
refresh();
document.body.inert = false;
