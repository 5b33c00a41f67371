// Keeps the page up to date. Any code that changes state calls `refresh`, and every part of the page then redraws from
// the current state. So no part of the page keeps showing results for an earlier board.

/** @type {(() => void)[]} */
const updates = [];
let isDue = false;

/** @param {() => void} update Runs after every change. Updates run in the order in which they were registered. */
export function onRefresh(update) {
  updates.push(update);
}

export function refresh() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const update of updates) update();
  });
}
