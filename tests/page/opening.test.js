// Opening and saving say what they did.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eventually, fixture, rooktour, shell, suite } from "./support.js";

const test = suite();

const IMAGE = "P1 4 2 0010 0000";

test("a paste with text and a picture is read as text, unless the text only names the file", async (user) => {
  await user.hand("paste", ".\t.\t#\n.\t.\t.\n", { "image.png": IMAGE });
  await eventually(user.address, /size=2x3/);
  await user.hand("paste", "map.pbm", { "map.pbm": IMAGE });
  await eventually(user.address, /size=2x4/);
});

test("the settings for reading are named, and do not pass on to the next input", async (user) => {
  await user.press("Open…");
  await user.page.getByText("Input settings", { exact: true }).click();
  await user.page.getByLabel("Square side").fill("2");
  await user.page.getByLabel("Swap an image's").check();
  await user.hand("drop", "", { "map.pbm": IMAGE });
  await eventually(user.address, /size=1x2/);
  await user.sees("#notice", /“Square side” and “Swap light and dark”/);
  await user.hand("drop", "", { "map.pbm": IMAGE });
  await eventually(user.address, /size=2x4.*blocks=2$/);

  await user.press("Open…");
  await user.page.getByLabel("Marks").fill("open=0,blocked=1");
  await user.page.locator("#open-text").fill("0 0 0\n0 0 1\n");
  await user.press("Read it");
  await eventually(user.address, /size=2x3/);
  await user.press("Open…");
  await user.page.locator("#open-text").focus();
  await user.hand("paste", fixture("formats/puzzle.url"));
  assert.equal(await user.page.getByLabel("Marks").inputValue(), "");
  await user.page.getByLabel("Marks").fill("open=0,blocked=1");
  await user.page.keyboard.press("Escape");
  await user.page.locator("#board").focus();
  await user.hand("paste", fixture("formats/puzzle.url"));
  await eventually(user.address, /size=6x8/);
});

test("a file that has changed on disk is asked for again", async (user) => {
  const folder = mkdtempSync(join(tmpdir(), "rooktour-"));
  const file = join(folder, "board.txt");
  try {
    writeFileSync(file, "...\n.?.\n");
    await user.press("Open…");
    await user.page.locator("#open-file").setInputFiles(file);
    await user.sees("#reading-status", /board.txt: Line 2/);
    writeFileSync(file, "....\n....\n");
    utimesSync(file, 1, 1);
    await user.press("Read it");
    await user.sees("#reading-status", /board.txt: The file has changed.*Choose it again/);
    assert.ok(await user.page.locator("#lost").isHidden());
    await user.page.locator("#open-file").setInputFiles(file);
    await eventually(user.address, /size=2x4/);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test("all of several files are opened, and one that is not is named", async (user) => {
  await user.hand("drop", "", { "a.txt": "...\n...\n", "bad.txt": "..\n.?\n", "b.in": fixture("sample.in") });
  await user.sees("#notice", /^Opened 6 boards from 2 files\. Not opened: bad.txt: Line 2/);
  await user.sees("#shelf", "Board 1 of 6");
  await user.hand("drop", "", { "a.in": "2 2 0 0 0\n\n".repeat(150), "b.in": "2 2 0 0 0\n\n".repeat(150) });
  await user.sees("#notice", /^Opened 200 boards.*reading stopped in b.in/);
});

test("text that is dragged within the box is not opened", async (user) => {
  const address = await user.address();
  await user.press("Open…");
  const box = user.page.locator("#open-text");
  await box.fill("....\n..#.\n");
  await box.dispatchEvent("dragstart");
  await user.hand("drop", "..");
  await box.dispatchEvent("dragend");
  assert.deepEqual([await box.inputValue(), await user.address()], ["....\n..#.\n", address]);
  await user.hand("drop", "..\n..\n");
  await eventually(user.address, /size=2x2/);
});

test("an address of the page is opened, from a paste or from the box", async (user) => {
  await user.hand("paste", "http://localhost:8080/#size=3x5&view=robot&hand=right&goal=tour&starts=0&ends=e\n");
  await eventually(user.address, /#size=3x5&view=robot&hand=right&goal=tour&starts=0&ends=e$/);
  await user.bring(`${user.server.address}#size=4x4&view=answer&blocks=1`);
  await user.verdictIs(/There is no circuit/);
  await user.hand("paste", "#size=2x2&blocks=zz");
  await user.sees("#reading-status", /its blocks do not fit/);
});

test("the command of Save asks the same question, or says that none can", async (user) => {
  await user.visit("#size=4x4&walls=a&crosses=0");
  await user.press("Save…");
  await user.page.locator("#save-kind").selectOption("answer");
  await user.sees("#save-text", /NO SOLUTION/);
  assert.match(shell(`${await user.page.locator("#save-command-text").textContent()}\ntrue`), /NO SOLUTION/);
  await user.sees("#save-command-note", /a cross for each wall/);

  await user.visit("#size=4x4&goal=tour&starts=0.1&crosses=0");
  await user.sees("#command-note", /There is no equivalent command/);
  await user.press("Save…");
  await user.page.locator("#save-kind").selectOption("answer");
  await user.sees("#save-command-note", /There is no equivalent command/);
  assert.equal(await user.page.locator("#save-command-text").textContent(), "");
});

test(
  "a long command says that it is cut short, and is copied whole",
  async (user) => {
    await user.visit("#size=100x100&walls=0");
    await user.press("Save…");
    await user.page.locator("#save-kind").selectOption("drawn");
    await user.sees("#save-command-text", /characters are not shown; Copy gives them all/);
    await user.sees("#save-text", /The file has [\d,]+ more characters/);
    await user.page.locator("#save-command-copy").click();
    await eventually(() => user.page.evaluate(() => navigator.clipboard.readText()), /END$/);
    const command = await user.page.evaluate(() => navigator.clipboard.readText());
    await user.page.keyboard.press("Escape");
    assert.equal(shell(command), await user.saved("drawn"));
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

test("a grid whose end is on its first square is read back as the same question", async (user) => {
  await user.visit("#size=4x4&goal=tour&ends=0");
  const [address, grid] = [await user.address(), await user.saved("grid")];
  await user.press("New");
  await user.bring(grid);
  await eventually(user.address, address);
  await user.sees("#uniqueness", new RegExp(`There are ${rooktour("count --any-start", grid).trim()} tours`));
});
