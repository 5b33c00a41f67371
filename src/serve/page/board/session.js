// Saves the page's state in the tab's session storage, so that the state survives a reload.
//
// The page's address (its URL) already encodes the board that is shown, but two things can be missing from it:
// - If the input held several boards, the address omits the other boards and their edits.
// - The address is updated after a delay, so it may lack the latest change.
//
// A saved session is restored only if the address has not changed since the session was saved.

import { addressOf, fieldsOf, parseAddress } from "./address.js";
import { board, shelf } from "./history.js";

/** @import {Shelf} from "../types.js" */

const KEY = "rooktour";

/** @param {() => string} view */
export function keepSession(view) {
  const store = () => {
    const among = shelf();
    const boards = among?.boards.map((each) => fieldsOf(each).join("&"));
    const session = { shown: location.hash, address: addressOf(board(), view()), boards, at: among?.at };
    try {
      sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, JSON.stringify(session));
    } catch {
      // The storage is full, or the browser denies access to it. The address still holds the board that is shown.
    }
  };
  addEventListener("pagehide", store);
  document.addEventListener("visibilitychange", () => document.hidden && store());
}

/**
 * Returns the saved address and the saved list of boards (`shelf`). If no session can be restored, returns the current
 * address and no list.
 * @returns {{address: string, shelf: Shelf | null}}
 */
export function resumeSession() {
  try {
    const { shown, address, boards, at } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    const parse = (/** @type {string} */ fields) => parseAddress(`#${fields}`).board;
    if (shown === location.hash) return { address, shelf: boards ? { boards: boards.map(parse), at } : null };
  } catch {
    // The browser denies access to the storage, or another version of rooktour wrote the saved data.
  }
  return { address: location.hash, shelf: null };
}
