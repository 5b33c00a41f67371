// Bringing boards and taking them away, and the commands that do the same.

import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, eventually, fixture, rooktour, shell, suite } from "./support.js";

const test = suite();
const PUZZLE = fixture("formats/puzzle.txt");

test("every format is read, as text and as a file, and written as the command writes it", async (user) => {
  for (const name of ["puzzle.url", "puzzle.map", "puzzle.in"]) {
    await user.bring(fixture(`formats/${name}`));
    assert.equal(await user.saved("grid"), rooktour(`convert fixtures/formats/${name} --to grid`));
  }
  await user.press("Open…");
  await user.page.locator("#open-file").setInputFiles(join(ROOT, "fixtures/half-solved.pzprv3"));
  await user.verdictIs(/cannot be finished/);
  for (const format of ["contest", "grid", "drawn", "url", "pzprv3", "map", "squares"]) {
    assert.equal(await user.saved(format), rooktour(`convert fixtures/half-solved.pzprv3 --to ${format}`));
  }
});

test("an image and a grid of digits are read with their settings", async (user) => {
  await user.press("Open…");
  await user.page.locator("#open-text").fill("[[0, 0, 1], [0, 0, 1]]");
  await user.press("Read it");
  await user.sees("#reading-status", /Input settings/);
  await user.page.getByText("Input settings", { exact: true }).click();
  await user.page.getByLabel("Marks").fill("open=0,blocked=1");
  await user.press("Read it");
  assert.equal(await user.saved("grid"), "..#\n..#\n");

  await user.press("Open…");
  await user.page.getByLabel("Marks").fill("");
  await user.page.getByLabel("Square side").fill("2");
  await user.page
    .locator("#open-file")
    .setInputFiles({ name: "map.pbm", mimeType: "image/x-portable-bitmap", buffer: Buffer.from("P1 4 2 0010 0000") });
  assert.equal(await user.saved("grid"), "1 2\n.#\n");
});

test("a board is pasted onto the page", async (user) => {
  await user.hand("paste", fixture("formats/puzzle.url"));
  await eventually(user.address, /size=6x8/);
  assert.equal(await user.saved("grid"), PUZZLE);
});

test("bad input is named as text, and the board stays", async (user) => {
  await user.bring(PUZZLE);
  await user.press("Open…");
  const buffer = Buffer.from("....\n<img src=x onerror=alert(1)>\n....\n");
  await user.page.locator("#open-file").setInputFiles({ name: "<b>bold.txt", mimeType: "text/plain", buffer });
  await user.sees("#reading-status", /^<b>bold.txt: Line 2: .*</);
  assert.equal(await user.page.locator("#reading-status *").count(), 0);
  await user.page.keyboard.press("Escape");
  assert.equal(await user.saved("grid"), PUZZLE);
});

test("the page's policy lets no text become markup, and no script in", async (user) => {
  const refused = await user.page.evaluate(() => {
    const tries = [() => (document.body.innerHTML = "<p>"), () => (document.createElement("script").text = "0")];
    return tries.map((attempt) => {
      try {
        return attempt();
      } catch (error) {
        return error.name;
      }
    });
  });
  assert.deepEqual(refused, ["TypeError", "TypeError"]);
  await eventually(() => user.faults.length, 2);
  user.faults.length = 0;
});

test(
  "the boards of INPUT can be leafed through",
  async (user) => {
    await user.verdictIs(/There is no circuit/);
    await user.sees("#shelf", "Board 1 of 5");
    await user.press("Next board");
    await user.verdictIs(/There is a circuit/);
  },
  { args: ["fixtures/sample.in"] },
);

test("a family and an example are opened", async (user) => {
  await user.press("Open…");
  await user.page.getByLabel("Family").selectOption("quilt");
  await user.press("Make it");
  await user.sees("#family-status", /The size must be at least/);
  await user.page.getByLabel("Family").selectOption("planted");
  await user.page.getByLabel("Seed").fill("7");
  await user.press("Make it");
  assert.equal(await user.saved("url"), rooktour("generate planted --size 15x15 --seed 7 --to url"));
  await user.press("Open…");
  await user.press("Cut edge");
  assert.equal(await user.saved("grid"), fixture("gallery/cut-edge.txt"));
});

test("the picture, the answer and the certificate are saved", async (user) => {
  const knot = fixture("gallery/search.txt");
  await user.bring(knot);
  assert.match(await user.saved("picture"), /^<svg[^]*NO SOLUTION/);
  assert.match(await user.saved("bare-picture"), /^<svg/);
  assert.match(rooktour("verify -", await user.saved("certificate")), /no circuit/);
  await user.bring(PUZZLE);
  assert.equal(await user.saved("answer"), rooktour("solve", PUZZLE));
  await user.press("Save…");
  await user.page.locator("#save-kind").selectOption("certificate");
  await user.sees("#save-status", /nothing to prove/);
});

test("a format says what it cannot hold", async (user) => {
  await user.bring(fixture("tour.txt"));
  await user.press("Save…");
  await user.page.locator("#save-kind").selectOption("url");
  await user.sees("#save-status", /does not keep whether the route is a tour and where the route ends/);
  await user.page.keyboard.press("Escape");
  await user.bring(fixture("walls/doors.txt"));
  await user.press("Save…");
  await user.sees("#save-status", /cannot hold the board's doors; try saving it as a drawn grid/);
});

test("the command that is shown asks the same question", async (user) => {
  for (const hash of [
    "#size=4x4&starts=5",
    "#size=4x4&lines=2&crosses=a",
    "#size=4x4&walls=3",
    "#size=3x4&goal=tour",
    "#size=3x4&goal=tour&starts=1",
    "#size=3x4&goal=tour&ends=0.3",
    "#size=3x4&goal=tour&starts=0.2",
    "#size=3x4&goal=tour&starts=0.2&ends=1&walls=b",
    "#size=3x4&goal=tour&doors=2.a",
    "#size=3x4&goal=tour&doors=2.a&ends=0",
    "#size=3x4&goal=tour&doors=2.a.w&starts=1",
    "#size=3x4&goal=tour&doors=2.a.w&starts=1&lines=2",
    "#size=4x4&walls=3&crosses=a",
    "#size=4x4&starts=1.4&ends=3&doors=2",
  ]) {
    await user.visit(hash);
    await user.sees("#uniqueness", /only (circuit|tour)|There are \d/);
    const count = (await user.text("#uniqueness")).match(/\d+/)?.[0] ?? "1";
    const command = await user.command();
    assert.match(shell(command), /[NESW]{8}|in every/);
    assert.equal(shell(command.replace(/solve|draw --forced/, "count")).trim(), count, command);
  }
});
