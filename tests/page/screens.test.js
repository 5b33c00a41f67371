// The page on the screens and in the set-ups that people have.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { eventually, suite } from "./support.js";

const test = suite();

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const boxOf = (user, selector) => user.page.locator(selector).first().boundingBox();

test(
  "on a low laptop screen, the step and the lemma have most of the panel",
  async (user) => {
    await user.example("A hard board");
    await user.view("Steps");
    await user.page.locator("#slides li").first().waitFor();
    assert.ok((await boxOf(user, "#slides")).height >= 280);
    await user.view("Solvers");
    await user.sees("#costs", /no circuit\s+no circuit\s+no circuit/);
    assert.ok((await boxOf(user, "footer")).y - (await boxOf(user, "#cuts")).y >= 180);
  },
  { viewport: { width: 1366, height: 650 } },
);

for (const settings of [{ viewport: { width: 1366, height: 650 } }, phone(375, 667), phone(667, 375)]) {
  const { width, height } = settings.viewport;
  test(
    `at ${width}×${height} a long verdict is whole, the board is large, and no view is too wide`,
    async (user) => {
      // Its lines close a loop, and all of them are to blame.
      await user.visit("#size=6x6&lines=e.1.1.3.8.4.7.2");
      await user.verdictIs(/The blame lies with/);
      const [detail, tabs, board] = await Promise.all(["#verdict-detail", "#tabs", "#board"].map((it) => boxOf(user, it)));
      assert.ok(await user.page.locator("#verdict-detail").evaluate((it) => it.scrollHeight <= it.clientHeight));
      assert.ok(detail.y + detail.height <= tabs.y + 1);
      assert.ok(Math.min(board.width, board.height) >= 260, JSON.stringify(board));
      for (const view of ["Steps", "Solvers", "Robot", "Answer"]) {
        await user.view(view);
        assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), width, view);
      }
    },
    settings,
  );
}

test(
  "a swipe scrolls and blocks nothing, and a finger that is held first blocks a row",
  async (user) => {
    await user.visit("#size=6x6&view=solvers");
    await user.sees("#costs", /a circuit\s+a circuit\s+a circuit/);
    const [address, [x, y]] = [await user.address(), await user.pixel([2, 4])];
    await user.touch([0, [x, y]], [30, [x, y - 30]], [60, [x, y - 90]]);
    await eventually(() => user.page.evaluate(() => scrollY > 50), true);
    assert.equal(await user.address(), address);
    const [first, last] = [await user.pixel([0, 3]), await user.pixel([2, 3])];
    await user.touch([0, first], [600, last]);
    await eventually(user.address, /blocks=i\.1\.1$/);
  },
  phone(375, 667),
);

test(
  "a pinch keeps Redo, though its first finger began to draw",
  async (user) => {
    await user.visit("#size=6x6");
    await user.page.touchscreen.tap(...(await user.pixel([0, 0])));
    await eventually(user.address, /blocks=0$/);
    await user.press("Undo");
    for (const tool of ["Block", "Line"]) {
      await user.choose(tool);
      await user.press("Fit the board");
      const [first, second, third] = [await user.pixel([1, 2]), await user.pixel([2, 2]), await user.pixel([4, 2])];
      await user.touch([0, first], [20, second], [40, second, third], [60, first, third]);
    }
    await user.press("Redo");
    await eventually(user.address, /view=answer&blocks=0$/);
  },
  phone(375, 667),
);

test("the page works through a tunnel to another port", async (user) => {
  const tunnel = createServer((near) => {
    const far = connect(user.server.port, "127.0.0.1");
    near.on("error", () => far.destroy()).pipe(far.on("error", () => near.destroy())).pipe(near);
  }).unref();
  await once(tunnel.listen(0, "127.0.0.1"), "listening");
  try {
    await user.page.goto("about:blank");
    user.server = { ...user.server, address: `http://localhost:${tunnel.address().port}/` };
    await user.visit("#size=4x4");
    await user.sees("#uniqueness", /There are 6 circuits/);
  } finally {
    tunnel.close();
  }
});

test(
  "an idle page notices that the server has stopped",
  async (user) => {
    await user.sees("#uniqueness", /only circuit/);
    await user.server.stop();
    await user.page.locator("#lost").waitFor();
  },
  { args: [] },
);

test("the board is painted without context.reset, and is not selected as text, as older Safari needs", async (user) => {
  await user.page.addInitScript(() => delete CanvasRenderingContext2D.prototype.reset);
  await user.visit("#size=4x4");
  await user.click([0, 0]);
  await user.findsInk([0, 0], "block");
  assert.match(await user.page.evaluate(async () => (await fetch("layout.css")).text()), /-webkit-user-select: none/);
});
