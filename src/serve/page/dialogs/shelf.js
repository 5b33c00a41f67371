// Replaces the board that the page shows. The new board may be blank, read from an input such as a file, or decoded
// from the page's address (URL). If an input holds several boards, they are kept in a list called the *shelf*, and the
// user can step back and forth through that list.

import { fieldsOf, parseAddress } from "../board/address.js";
import { blank, fromSketch } from "../board/grid.js";
import { board, edit, shelf } from "../board/history.js";
import { fit } from "../canvas/stage.js";
import { button, part, write } from "../dom.js";
import { tell } from "../notice.js";
import { chooseTab, currentTab } from "../panel/tabs.js";
import { onRefresh } from "../refresh.js";
import { chooseAll } from "../settings.js";
import { sentence } from "../text.js";

/** @import {Board, Opened, Shelf} from "../types.js" */

/**
 * @param {Board} next
 * @param {Shelf | null} among
 * @param {string} tab
 * @param {typeof edit} take
 */
function put(next, among, tab = currentTab(), take = edit) {
  take(next, among);
  chooseTab(tab);
  fit();
}

/**
 * Moves `by` places along the shelf, and shows the board there. Any edits to the current board are saved on the shelf.
 * @param {number} by
 */
function turn(by) {
  const among = shelf();
  const next = among?.boards[among.at + by];
  if (among && next) put(next, { boards: among.boards.with(among.at, board()), at: among.at + by });
}

const [back, forward] = [button("shelf-back", () => turn(-1)), button("shelf-next", () => turn(1))];

button("new", () => {
  tell("");
  put(blank(board().rows, board().cols), null);
});

/**
 * Shows the first board of an input. If the input has several boards, they all go on the shelf.
 *
 * `how.tab` names the tab to show. If it is omitted, a maze is shown in the "robot" tab. An ordinary board is shown in
 * the current tab, or in the "answer" tab if the current tab is "robot".
 * @param {Opened} opened
 * @param {{tab?: string, take?: typeof edit}} how
 */
export function open({ boards, mazes, notes }, { tab, take } = {}) {
  const all = boards.map(fromSketch);
  const suited = mazes ? "robot" : currentTab() === "robot" ? "answer" : currentTab();
  tell(notes.map(sentence).join(" "));
  put(all[0], all.length > 1 ? { boards: all, at: 0 } : null, tab ?? suited, take);
}

/**
 * Shows the board that is encoded in an address, and applies the settings that are encoded there too.
 * @param {string} hash
 * @param {{tab?: string, take?: typeof edit, among?: Shelf | null}} how `tab` overrides the address's tab.
 * @throws If the address holds no board that can be shown.
 */
export function openAddress(hash, { tab, take, among = null } = {}) {
  const found = parseAddress(hash);
  const isSame = !take && fieldsOf(found.board).join() === fieldsOf(board()).join();
  chooseAll(found.fields);
  put(isSame ? board() : found.board, isSame ? shelf() : among, tab ?? found.fields.get("view") ?? undefined, take);
}

onRefresh(() => {
  const among = shelf();
  part("shelf").hidden = !among;
  if (!among) return;
  write(part("shelf-place"), `Board ${among.at + 1} of ${among.boards.length}`);
  back.ariaDisabled = String(among.at === 0);
  forward.ariaDisabled = String(among.at === among.boards.length - 1);
});
