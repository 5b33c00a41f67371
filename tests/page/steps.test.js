// The argument one deduction at a time, and hints.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, eventually, fixture, rooktour, suite } from "./support.js";

const test = suite();

const squareIn = (text) =>
  text
    .match(/\((\d+), (\d+)\)/)
    .slice(1)
    .map(Number);

test("an argument is followed one deduction at a time, to its contradiction", async (user) => {
  const board = fixture("gallery/search.txt");
  await user.bring(board);
  await user.press("Follow the argument");
  const { text } = JSON.parse(rooktour("explain --format json", board));
  for (const step of await user.page.locator("#slides li").allTextContents()) assert.ok(text.includes(step), step);

  const slides = Number(await user.page.locator("#slides-player input").getAttribute("max")) + 1;
  assert.ok(slides > (await user.page.locator("#slides li").count()));
  let moves = 0;
  for (let slide = 1; slide < slides; slide++) {
    const [words = ""] = await user.page.locator(".mention.now").allTextContents();
    const way = { E: [0.5, 0], S: [0, 0.5], W: [-0.5, 0], N: [0, -0.5] }[words.at(-1)];
    if (way) {
      const [x, y] = squareIn(words);
      await user.findsInk([x + way[0], y + way[1]], "alarm");
      moves++;
    }
    await user.press("Next");
  }
  assert.ok(moves > 3);
  await user.sees("#slides [aria-current]", /So there is no circuit/);
  await user.page.locator("#slides li").first().click();
  await user.press("Play");
  await eventually(() => user.page.locator("#slides li").first().getAttribute("aria-current"), null);
});

test("words light up their squares, and squares their words", async (user) => {
  await user.bring(fixture("gallery/cut-square.txt"));
  await user.sees("#legend", /the only way/);
  const mention = user.page.locator("#verdict .mention").first();
  const [x, y] = squareIn(await mention.innerText());
  assert.notEqual(await user.inkAt([x + 0.38, y]), "guess");
  await mention.hover();
  await user.findsInk([x + 0.38, y], "guess");
  await user.page.mouse.move(...(await user.pixel([x, y])));
  await user.page.locator("#verdict .mention.lit").first().waitFor();
});

test("every reason of the gallery has its words and its steps", async (user) => {
  await user.view("Steps");
  for (const name of readdirSync(join(ROOT, "fixtures/gallery"))) {
    const { text } = JSON.parse(rooktour(`explain fixtures/gallery/${name} --format json`).split("\n")[0]);
    await user.bring(fixture(`gallery/${name}`));
    await user.sees("#verdict-detail", text.split("\n")[0]);
    await user.page.locator("#slides li").last().click();
    assert.ok(await user.page.locator("#slides li").last().getAttribute("aria-current"), name);
  }
});

test("hints lead to the solution, which stays hidden until then", async (user) => {
  await user.bring("....\n....\n..#.\n#...\n");
  await user.verdictIs(/There is a circuit/);
  await user.view("Steps");
  await user.findsInk([0.3, 0], "square");
  await user.press("Hint");
  await user.sees("#slides", /needs two edges/);
  await user.sees("#command-text", /^rooktour hint/);
  for (let hints = 0; !/Solved/.test(await user.text("#hint-progress")); hints++) {
    assert.ok(hints < 30);
    if (hints > 0) await user.press("Hint");
    await user.press("Draw it");
    await user.sees("#hint-progress", /none is wrong|Solved/);
  }
  await user.findsInk([0.5, 0], "pencil");
});

test("a line that is drawn wrongly is shown with its argument", async (user) => {
  await user.bring("....\n....\n..#.\n#...\n");
  await user.view("Steps");
  await user.sees("#hint-progress", /^Draw the circuit/);
  await user.drag([0, 1], [0, 0], [1, 0]);
  await user.sees("#hint-progress", /2 of 14 lines/);
  await user.drag([1, 0], [2, 0]);
  await user.verdictIs(/cannot be finished/);
  await user.page.locator("#slides li").first().waitFor();
  await user.press("Erase the conflicting lines and crosses");
  await user.sees("#hint-progress", /none is wrong/);
});

test("a worked solution has a grade, or ends with two routes", async (user) => {
  await user.view("Steps");
  await user.press("All the steps");
  await user.sees("#hint-words", /grade is (easy|medium|hard|expert)/);
  await user.page.locator("#slides li").last().click();
  await user.press("Draw up to here");
  await user.sees("#hint-progress", /Solved/);
  await user.visit("#size=4x4&view=steps");
  await user.press("All the steps");
  await user.sees("#hint-words", /several circuits/);
  await user.page.locator("#slides li").last().click();
  await user.sees("#legend", /in one[^]*in the other/);
});
