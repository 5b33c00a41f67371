// The verdict and what follows it; and work that is long, stopped, outdated or cut off from the server.

import assert from "node:assert/strict";
import { eventually, fixture, startServer, suite } from "./support.js";

const test = suite();

/** Opens a board that the engine does not decide: a wide honeycomb with a few faults. */
async function bringHardBoard(user) {
  await user.bring(fixture("hard/walled-honeycomb-wide.txt"));
  await user.sees("#progress", /Searching/);
}

test("a route is shown, with whether it is unique and where it is not", async (user) => {
  await user.verdictIs(/There is a circuit/);
  await user.sees("#uniqueness", "It is the only circuit.");
  await user.visit("#size=3x4");
  await user.sees("#uniqueness", "It is not unique. There are 2 circuits.");
  await user.sees("#legend", /squares with a choice/);
  await user.findsInk([0.5, 0], "route");
  assert.equal(await user.inkAt([0.25, 0.25]), "square");
  assert.notEqual(await user.inkAt([1.25, 1.25]), "square");
  await user.page.getByLabel("Mark where the routes differ").uncheck();
  await user.findsInk([1.25, 1.25], "square");
});

test("the nearest repair is shown and applied", async (user) => {
  await user.visit("#size=5x5");
  await user.sees("#repair-words", /^Block \(\d, \d\)\. That is 1 edit, the fewest possible\./);
  await user.press("Show on the board");
  await user.sees("#legend", /to block[^]*after the repair/);
  await user.sees("#command-text", /^rooktour repair/);
  await user.page.locator("#repair-only").selectOption("open");
  await user.sees("#repair-words", /The allowed edits cannot/);
  await user.page.locator("#repair-only").selectOption("block");
  await user.press("Apply");
  await user.verdictIs(/There is a circuit[^]*24 moves/);
});

test("a wrong line is blamed, and can be erased", async (user) => {
  await user.bring(fixture("half-solved.pzprv3"));
  await user.verdictIs(/The blame lies with the line \(4, 3\)-\(5, 3\)/);
  await user.findsInk([4.5, 3], "alarm");
  await user.press("Erase the conflicting lines and crosses");
  await user.verdictIs(/There is a circuit/);
});

test("a late answer is never shown against a newer board", async (user) => {
  await user.visit("#size=4x4");
  await user.sees("#uniqueness", /6 circuits/);
  // The next answer is held back, and arrives although its request is dropped.
  await user.page.evaluate(() => {
    const real = window.fetch;
    window.fetch = async (path, { body, method }) => {
      window.fetch = real;
      const text = await (await real(path, { body, method })).text();
      await new Promise((resolve) => (window.release = resolve));
      return new Response(text);
    };
  });
  await user.click([0, 0]);
  await user.page.waitForFunction(() => "release" in window);
  await user.verdictIs(/Deciding/);
  await user.findsInk([3, 3], "square");
  await user.click([1, 0]);
  await user.verdictIs(/There is a circuit/);
  await user.page.evaluate(async () => {
    window.release();
    await new Promise((resolve) => setTimeout(resolve, 200));
  });
  assert.match(await user.text("#verdict"), /There is a circuit[^]*14 moves/);
});

test("long work shows progress, and can be stopped and taken up again", async (user) => {
  await bringHardBoard(user);
  await user.press("Stop");
  await user.verdictIs(/Undecided/);
  await eventually(user.server.status, { open: 0, working: 0 });
  await user.press("Start again");
  await eventually(user.server.status, { open: 1, working: 1 });
});

test(
  "a board that runs out of time is undecided",
  async (user) => {
    await bringHardBoard(user);
    await user.verdictIs(/Undecided[^]*Out of time/);
    assert.match(await user.command(), /^rooktour solve --timeout 2 /);
  },
  { args: ["--timeout", "2"] },
);

test("a burst of 200 edits leaves one search running, and closing the page leaves none", async (user) => {
  await bringHardBoard(user);
  let asked = 0;
  user.page.on("request", (request) => (asked += request.url().endsWith("/ask")));
  await user.page.locator("#board").focus();
  // Undo and redo, with a pause that lets nearly every edit ask.
  await user.press("Undo");
  for (let edit = 1; edit < 200; edit++)
    await user.page.keyboard.press(edit % 2 ? "Control+y" : "Control+z", { delay: 25 });
  assert.ok(asked > 50, `only ${asked} questions were asked`);
  await user.sees("#progress", /Searching/);
  await eventually(user.server.status, { open: 1, working: 1 });
  await user.verdictIs(/Deciding/);
  await user.page.close();
  await eventually(user.server.status, { open: 0, working: 0 });
});

test(
  "a lost server is told, the board can still be edited, and the page goes on when it is back",
  async (user) => {
    await user.visit("#size=4x4");
    await user.verdictIs(/There is a circuit/);
    await user.server.stop();
    await user.click([0, 0]);
    await user.page.locator("#lost").waitFor();
    await user.verdictIs(/No verdict/);
    await user.click([1, 0]);
    await eventually(user.address, /blocks=0\.1$/);
    user.server = await startServer([], user.server.port);
    await user.verdictIs(/There is a circuit[^]*14 moves/);
    assert.ok(await user.page.locator("#lost").isHidden());
  },
  { args: [] },
);
