// The board that is shown is the board that is edited, and the one that is asked about.

import assert from "node:assert/strict";
import { eventually, fixture, rooktour, shell, suite } from "./support.js";

const test = suite();

const isTool = (user, name) => user.page.getByRole("radio", { name, exact: true }).isChecked();

test("the argument against a wrong line keeps all lines in sight, and marks the wrong one", async (user) => {
  await user.visit("#size=4x6&lines=6.10&crosses=0&view=steps");
  await user.verdictIs(/The blame lies with the cross on \(0, 0\)-\(1, 0\)/);
  const slides = user.page.locator("#slides li");
  for (const slide of [slides.first(), slides.last()]) {
    await slide.click();
    await user.sees("#legend", /your lines[^]*to blame/);
    await user.findsInk([0.5, 0], "alarm");
    assert.notEqual(await user.inkAt([3.5, 0]), "square");
  }
  await user.choose("Line");
  await user.drag([4, 3], [5, 3]);
  await user.verdictIs(/The blame lies with the cross/);
  assert.notEqual(await user.inkAt([4.5, 3]), "square");
});

test("a double-click on a button does not also press what comes to lie under it", async (user) => {
  await user.example("A wrong line");
  await user.view("Steps");
  await user.press("Erase the conflicting lines and crosses");
  await user.sees("#hint-progress", /none is wrong/);
  // The second click of the pair, wherever the first was.
  const [address, eraser] = [await user.address(), await user.page.locator("#hint-erase").boundingBox()];
  await user.page.mouse.move(eraser.x + 9, eraser.y + 9);
  await user.page.mouse.down({ clickCount: 2 });
  await user.page.mouse.up({ clickCount: 2 });
  assert.equal(await user.address(), address);
  await user.press("Erase all");
  await eventually(async () => /lines=/.test(await user.address()), false);
});

test("a size that is typed holds, and the click that ends the typing marks nothing", async (user) => {
  await user.visit("#size=10x10");
  await user.choose("Start");
  await user.page.locator("#rows").click({ clickCount: 3, position: { x: 12, y: 12 } });
  for (const key of ["8", "Tab", "8"]) await user.page.keyboard.press(key);
  await user.click([6, 6]);
  await eventually(user.address, /#size=8x8&view=answer$/);
  await user.click([6, 6]);
  assert.equal((await user.saved("contest")).split("\n")[0], "8 8 0 6 6");
});

test("an end that has no mark lies on a door", async (user) => {
  // The doors are at (0, 0), (2, 0) and (2, 2).
  await user.visit("#size=3x3&goal=tour&doors=2.6.o");
  await user.sees("#uniqueness", /There are 6 tours/);
  await user.choose("Start");
  await user.click([1, 1]);
  await user.sees("#uniqueness", /There are 6 tours/);
  await user.verdictIs(/from \(1, 1\) to \((0, 0|2, 0|2, 2)\)/);
  const [address, drawn] = [await user.address(), await user.saved("drawn")];
  assert.equal(rooktour("count", drawn).trim(), "6");
  await user.bring(drawn);
  assert.equal(await user.address(), address);
  await user.choose("End");
  await user.click([0, 2]);
  await user.sees("#uniqueness", /There are 2 tours/);
  await user.sees("#legend", /door, unused since both ends are marked/);
});

test("a board of a family comes with no start", async (user) => {
  await user.press("Open…");
  await user.page.getByLabel("Family").selectOption("open");
  await user.press("Make it");
  await eventually(user.address, /#size=15x15&view=answer$/);
});

test("Steps lends the Line tool for drawing, and its words follow the tool", async (user) => {
  await user.view("Steps");
  await user.sees("#hint-progress", /^Draw the circuit yourself/);
  assert.ok(await isTool(user, "Line"));
  await user.view("Answer");
  assert.ok(await isTool(user, "Block"));
  await user.view("Steps");
  await user.choose("Block");
  await user.sees("#hint-progress", /choose the Line tool/);
  await user.press("Draw lines");
  await user.sees("#hint-progress", /^Draw the circuit yourself/);
});

test("after a click, Space first shows the cursor on that square", async (user) => {
  await user.visit("#size=4x4");
  await user.click([2, 1]);
  await user.page.keyboard.press("Space");
  await user.sees("#cursor", "(2, 1), blocked");
  await user.page.keyboard.press("ArrowDown");
  await user.page.keyboard.press("Space");
  assert.equal(await user.saved("grid"), "....\n..#.\n..#.\n....\n");
});

test("Circuit and then Tour keeps the doors and the marks, which a circuit does not heed", async (user) => {
  await user.visit("#size=4x4&goal=tour&starts=1.4&doors=2.a");
  const address = await user.address();
  await user.choose("Circuit");
  await user.sees("#uniqueness", /There are 6 circuits/);
  await user.sees("#legend", /door, used only in a tour[^]*start or end, used only in a tour/);
  assert.equal(shell((await user.command()).replace("draw --forced", "count")).trim(), "6");
  await user.reload();
  await user.choose("Tour");
  await eventually(user.address, address);
});

test("leafing keeps the edits of each board, and its number follows Undo and a reload", async (user) => {
  await user.bring(fixture("sample.in"));
  await user.press("Next board");
  await user.click([0, 3]);
  const edited = await user.address();
  await user.press("Next board");
  await user.sees("#shelf", "Board 3 of 5");
  await user.press("Undo");
  await user.sees("#shelf", "Board 2 of 5");
  await user.press("Redo");
  await user.reload();
  await user.sees("#shelf", "Board 3 of 5");
  await user.press("Previous board");
  await eventually(user.address, edited);
  await user.visit("#size=3x3");
  assert.ok(await user.page.locator("#shelf").isHidden());
});

test("a reload right after a burst of edits keeps the last", async (user) => {
  await user.visit("#size=4x4");
  await user.page.locator("#board").focus();
  await user.page.keyboard.press("ArrowRight");
  await user.page.evaluate(async () => {
    for (let press = 0; press < 101; press++) {
      document.querySelector("#board").dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
      await Promise.resolve();
    }
  });
  await user.reload();
  await eventually(user.address, /blocks=1$/);
});

test("New gives an empty board, and can be undone", async (user) => {
  await user.bring(fixture("sample.in"));
  const address = await user.address();
  await user.press("New");
  await eventually(user.address, /#size=4x4&view=answer$/);
  assert.ok(await user.page.locator("#shelf").isHidden());
  await user.press("Undo");
  await eventually(user.address, address);
  await user.sees("#shelf", "Board 1 of 5");
});
