// One place from which the page is brought up to date. Whoever changes some state calls `refresh`, and
// everything then shows the state as it is, so nothing can show what belongs to an earlier board.

/** @type {(() => void)[]} */
const updates = [];
let isDue = false;

/** @param {() => void} update It runs after every change, in the order of these calls. */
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
