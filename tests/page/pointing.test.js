// Each sentence of an argument points at its picture, and nothing gives a solution away unasked.

import assert from "node:assert/strict";
import { boardIn } from "./oracle.js";
import { eventually, fixture, rooktour, suite } from "./support.js";

const test = suite();

const slide = (user, words) => user.page.locator("#slides li", { hasText: words }).first();
const wordsOf = (board) => JSON.parse(rooktour("explain --format json", board)).text.split("\n");

/** Of 81 points within a square, those that have an ink of the style sheet. */
async function hasInk(user, [x, y], ink) {
  const offsets = Array.from({ length: 9 }, (_, index) => (index - 4) / 10);
  const inks = await user.inksAt(offsets.flatMap((dx) => offsets.map((dy) => [x + dx, y + dy])));
  return inks.filter((found) => found === ink).length;
}

test("each face, room and passage of Grinberg's argument lights up as it is named", async (user) => {
  await user.bring(rooktour("generate rings --rings 2x2 --to url"));
  await user.press("Follow the argument");
  const entries = await user.page.locator("#slides li").allTextContents();
  const [pictures, faces] = [[], entries.filter((words) => /^\s+[A-Z]: /.test(words))];
  for (const words of [...faces, "a passage is an edge"]) {
    await slide(user, words).click();
    pictures.push(await user.picture());
  }
  assert.ok(faces.length >= 7);
  assert.equal(new Set(pictures).size, pictures.length);
  await slide(user, faces[1]).click();
  await user.page.locator("#slides [aria-current] .mention").nth(1).hover();
  assert.notEqual(await user.picture(), pictures[1]);

  assert.equal(await slide(user, "Draw the rooms as points").getByAltText(/as a graph/).count(), 1);
  assert.match(entries.at(-1), /multiple of|modulo/);
});

test("a start does not hide a number", async (user) => {
  await user.bring(rooktour("generate rings --rings 2x2 --to url"));
  const ask = async (question) => {
    const response = await fetch(`${user.server.address}api/ask`, { method: "POST", body: JSON.stringify(question) });
    return (await response.json()).answer;
  };
  const [{ picture }] = (await ask({ explain: { board: boardIn(await user.address()) } })).reasons;
  const [cols, badge] = [picture.frame.right, picture.layers.find(({ shape }) => shape === "discs").items[5]];
  const place = [(badge >> 1) % cols, Math.floor((badge >> 1) / cols)];
  await user.choose("Start");
  await user.click(place);
  await user.sees("#legend", /a room's number/);
  await user.page.mouse.wheel(0, -800);
  await eventually(async () => (await user.camera()).scale > 50, true);
  // The S is whole on its own side, and the badge is white where a tinted room would be beside it.
  assert.equal(await user.inkAt([place[0] - 0.22, place[1]]), "pencil");
  assert.ok((await hasInk(user, [place[0] + 0.65, place[1] + 0.65], "square")) > 3);
});

test("Answer has the whole of an argument that has no steps", async (user) => {
  for (const name of ["tables", "crossings"]) {
    const [first, ...rest] = wordsOf(fixture(`gallery/${name}.txt`));
    await user.bring(fixture(`gallery/${name}.txt`));
    await user.sees("#verdict-detail", first);
    assert.deepEqual(await user.page.locator("#reason-words p").allTextContents(), rest);
  }
});

test("for an argument in steps, Answer shows only what it says, and the counter counts the steps", async (user) => {
  await user.example("A hard board");
  await user.sees("#reason-words", /the edges that the steps decide.*the contradiction/);
  await user.sees("#legend", /^the contradiction\s+used\s+ruled out$/);
  const [steps] = (await user.text("#verdict-detail")).match(/\d+/);
  await user.press("Follow the argument");
  await user.sees("#slides-player .counter", `Step 1 of ${steps}`);
  await user.page.locator("#slides li").last().click();
  await user.sees("#slides-player .counter", `Step ${steps} of ${steps}`);
  await user.sees("#legend", /the contradiction/);
});

test("the cut of a table is enlarged where its edges are numbered", async (user) => {
  await user.example("Tables");
  await user.press("Follow the argument");
  await slide(user, "is split recursively").waitFor();
  const whole = await user.camera();
  await slide(user, "Number the edges").click();
  assert.ok((await user.camera()).scale > 2 * whole.scale);
  await user.page.locator("#slides li").first().click();
  assert.deepEqual(await user.camera(), whole);
});

test("what a hint only supposes does not look like a line to draw, and cannot be drawn", async (user) => {
  const puzzle = "https://puzz.link/p?simpleloop/10/10/g10030o0080o89940040";
  await user.bring(puzzle);
  await user.view("Steps");
  await user.press("All the steps");
  await slide(user, "Suppose that").waitFor();
  const entries = await user.page.locator("#slides li").allTextContents();
  await user.page.locator("#slides li").nth(entries.findIndex((words) => /^Suppose/.test(words)) - 1).click();
  await user.press("Draw up to here");
  await user.sees("#hint-progress", /none is wrong/);
  for (let hints = 0; hints < 200; hints++) {
    await user.press("Hint");
    await user.page.locator("#slides li").first().waitFor();
    if (/^Suppose/.test(await user.text("#slides"))) break;
    await user.press("Draw it");
    await user.sees("#hint-progress", /none is wrong/);
  }
  await user.sees("#legend", /would then be/);
  assert.doesNotMatch(await user.text("#legend"), /now (used|ruled out)/);
  const address = await user.address();
  while ((await user.text("#hint")) === "See what follows") await user.press("See what follows");
  await user.sees("#slides [aria-current]", /is wrong, and/);
  assert.equal(await user.address(), address);
  await user.press("Draw it");
  await user.verdictIs(/There is a circuit/);
});

test("after All the steps, only the steps that have been shown are drawn", async (user) => {
  await user.view("Steps");
  await user.press("All the steps");
  await user.sees("#hint-words", /is deduced in \d+ step/);
  await user.sees("#slides-player .counter", `Step 1 of ${(await user.text("#hint-words")).match(/\d+/)[0]}`);
  await user.press("Draw up to here");
  await user.sees("#hint-progress", /You have drawn [12] of/);
});

test("a circuit that is the only one with the lines is said to be so", async (user) => {
  await user.visit("#size=3x4&lines=3");
  await user.sees("#uniqueness", "It is the only circuit with your lines.");
});

test("a puzzle that is made to order, or pasted in Steps, keeps its solution hidden", async (user) => {
  await user.press("Open…");
  await user.press("Make it");
  for (const next of [fixture("formats/puzzle.url"), "#size=4x4&view=answer", null]) {
    await user.sees("#hint-progress", /^Draw the circuit/);
    await user.verdictIs(/There is a circuit/);
    assert.match(await user.address(), /view=steps/);
    assert.equal(await user.text("#legend"), "");
    const address = await user.address();
    if (next) await user.hand("paste", next);
    if (next) await eventually(async () => (await user.address()) !== address, true);
  }
});
