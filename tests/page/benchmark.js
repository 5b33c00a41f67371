// The time from a click on a board of 30×30 until the frame that shows its verdict.
//
//   ROOKTOUR=../../target/release/rooktour node benchmark.js [EDITS]
//
// Each family's board gets EDITS clicks (default 60): two neighbours at a seeded place are toggled and then toggled
// back, so that both verdicts occur. Whatever the page asks after a verdict is still running at the next click, if
// it takes longer than the pause between them.

import { setTimeout as sleep } from "node:timers/promises";
import { User, fixture, rooktour, startBrowser, startServer } from "./support.js";

const SIDE = 30;
const PAUSE_MS = 100;
const edits = Number(process.argv[2] ?? 60);

const boards = {
  ...Object.fromEntries(
    ["open", "planted", "scattered", "unique"].map((family) => [
      family,
      rooktour(`generate ${family} --size ${SIDE}x${SIDE} --to grid`),
    ]),
  ),
  knot: fixture("hard/knot-30x30.txt"),
};

/** In the page: from the next press of the mouse until the frame after the verdict has been painted. */
function awaitVerdict() {
  window.timing = new Promise((resolve) => {
    const verdict = document.querySelector("#verdict");
    addEventListener(
      "pointerdown",
      ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
          if (verdict.dataset.state === "pending") return;
          observer.disconnect();
          requestAnimationFrame(() =>
            setTimeout(() => resolve([performance.now() - timeStamp, verdict.dataset.state])),
          );
        });
        observer.observe(verdict, { attributeFilter: ["data-state"] });
      },
      { once: true },
    );
  });
}

let seed = 1;
const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;

function report(name, timings) {
  const times = timings.map(([time]) => time).sort((a, b) => a - b);
  const [median, ninth, worst] = [0.5, 0.9, 1].map((share) =>
    times[Math.round(share * (times.length - 1))].toFixed(0).padStart(4),
  );
  const solvable = timings.filter(([, state]) => state === "solvable").length;
  console.log(
    `${name.padEnd(10)} median ${median} ms, 90% ${ninth} ms, worst ${worst} ms; ${solvable} of ${times.length} solvable`,
  );
}

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
try {
  const [user, all] = [await User.arrive(browser, server), []];
  await user.visit();
  for (const [name, board] of Object.entries(boards)) {
    await user.bring(board);
    await user.verdictIs(/There is/);
    const timings = [];
    while (timings.length < edits) {
      const [x, y] = [below(SIDE - 1), below(SIDE)];
      for (const column of [x, x + 1, x + 1, x]) {
        await sleep(PAUSE_MS);
        await user.page.evaluate(awaitVerdict);
        await user.click([column, y]);
        timings.push(await user.page.evaluate(() => window.timing));
      }
    }
    report(name, timings);
    all.push(...timings);
  }
  report("all", all);
} finally {
  await Promise.all([server.stop(), browser.close()]);
}
