// Each solver, and each other piece of work, runs, stops and reports by itself.

import assert from "node:assert/strict";
import { eventually, fixture, rooktour, suite } from "./support.js";

const test = suite();

const toTheEnd = (user) => user.page.locator("#solver-player input").press("End");

test("a solver that is stopped has its time, and the others still run", async (user) => {
  await user.bring(rooktour("generate mutilated --size 20x20"));
  await user.sees("#repair-words", /edits/);
  await user.withhold(/sat-plain/);
  await user.view("Solvers");
  await user.press("Stop");
  await user.sees("#costs", /^Finds\s+stopped\s+no circuit\s+no circuit\s+Time\s+[\d.]+ m?s\s+[\d.]+ m?s\s+[\d.]+ m?s/);
  await user.sees("#frame-words", /You stopped it/);
});

test("a solver that starts again is shown from its first frame", async (user) => {
  await user.visit("#size=6x6");
  // Its frames arrive, and its last line never does.
  await user.page.evaluate(() => {
    const real = window.fetch;
    window.fetch = async (path, request) => {
      if (!request?.body.includes("sat-plain")) return real(path, request);
      window.fetch = real;
      const parts = (await (await real(path, request)).text()).replace(/.*\n$/, "");
      return new Response(new ReadableStream({ start: (stream) => stream.enqueue(new TextEncoder().encode(parts)) }));
    };
  });
  await user.view("Solvers");
  await user.sees("#frame-words", /^Round 1\./);
  await user.press("Stop");
  await toTheEnd(user);
  await user.sees("#frame-words", /You stopped it/);
  await user.press("Start again");
  await user.sees("#costs", /a circuit\s+a circuit\s+a circuit/);
  await user.sees("#solver-player .counter", /^Round 1 of \d+$/);
});

test("what a solver finds settles a verdict that was undecided", async (user) => {
  await user.withhold(/"verdict"/);
  await user.visit("#size=4x4&view=solvers");
  await user.press("Run them");
  await user.verdictIs(/There is a circuit/);
  await user.view("Answer");
  await user.sees("#uniqueness", /There are 6 circuits/);
});

test("a reload keeps the solver, its switches and the robot's settings", async (user) => {
  await user.visit("#size=4x4&view=solvers&goal=tour&starts=0&ends=3");
  await user.page.getByText("Switch the selected solver's techniques").click();
  await user.page.getByLabel("cuts").uncheck();
  await user.choose("Backtracker");
  await user.page.getByLabel("fail-first").uncheck();
  await user.view("Robot");
  await user.page.locator("#robot-hand").selectOption("right");
  await user.page.locator("#robot-facing").selectOption("S");
  await user.reload();
  await user.sees("#command-text", /^rooktour maze --hand right --facing S /);
  assert.equal(await user.page.locator("#robot-hand").inputValue(), "right");
  await user.view("Solvers");
  await user.sees("#command-text", /--engine backtrack:no-fail-first --timeout 5 /);
  await user.choose("SAT loop");
  await user.sees("#command-text", /--engine sat-plain --timeout 5 /);
});

test("the backtracker says when it tries another end, and its frames count to its nodes", async (user) => {
  for (const board of ["size=2x5&goal=tour&starts=6", "size=3x6&goal=tour&starts=7"]) {
    await user.visit(`#${board}&view=solvers&watch=backtrack`);
    await user.sees("#costs", /tour\s+\w+ tour\s+\w+ tour/);
    await user.sees("#frame-words", /^The search first tries a tour from \(1, 1\) to \(\d, \d\)\./);
    const nodes = Number((await user.page.locator("#work tr", { hasText: "Nodes" }).innerText()).match(/\d+/)?.[0] ?? 0);
    const frames = [];
    while ((await user.text("#solver-player .counter")) !== "End") {
      assert.match(await user.text("#solver-player .counter"), new RegExp(` of ${nodes}$`));
      frames.push(await user.text("#frame-words"));
      await user.press("Next");
    }
    const numbers = frames.flatMap((words) => words.match(/^Node (\d+)/)?.[1] ?? []).map(Number);
    assert.deepEqual(numbers, Array.from({ length: nodes }, (_, index) => index + 1));
    const again = frames.filter((words) => /^The previous ends gave no tour/.test(words));
    assert.equal(again.length, frames.length - nodes - 1);
    assert.ok(again.length > 0 || !board.includes("2x5"));
  }
});

test("a repair stays while a longer search is made, and when that is stopped", async (user) => {
  await user.withhold(/"longer":true/);
  // The first answer is not known to be the fewest.
  await user.page.route("**/api/ask", async (route) => {
    if (!route.request().postData().includes('"longer":false')) return route.fallback();
    const body = (await (await route.fetch()).text()).replace('"least":2', '"least":1');
    return route.fulfill({ body });
  });
  await user.bring(rooktour("generate mutilated --size 6x6"));
  await user.sees("#repair-words", /2 edits; any repair needs at least 1/);
  const words = await user.text("#repair-words");
  await user.press("Look longer");
  await user.press("Stop");
  await user.sees("#progress", /Stopped/);
  assert.equal(await user.text("#repair-words"), words);
  await user.press("Apply");
  await user.verdictIs(/There is a circuit/);
});

test("a board is never said to have no circuit when only the lines are at fault", async (user) => {
  const release = await user.withhold(/"explain"/);
  await user.bring(fixture("half-solved.pzprv3"));
  await user.sees("#verdict-title", /^There is no circuit with your lines/);
  await release();
  await user.reload();
  await user.sees("#verdict-title", "What you drew cannot be finished");
  await user.view("Solvers");
  await eventually(async () => (await user.text("#costs")).match(/no circuit with your lines/g)?.length, 3);
  await user.choose("Backtracker");
  await toTheEnd(user);
  await user.sees("#frame-words", /there is no circuit with your lines/);
});

test("an energy that is out of range stays in its field, and is named", async (user) => {
  await user.visit("#size=4x4&goal=tour&starts=0&ends=f&view=robot");
  for (const energy of ["2000000", "-1", "1.5", ""]) {
    await user.page.getByLabel("Energy").fill(energy);
    await user.page.keyboard.press("Enter");
    await user.verdictIs(/The energy must be a whole number from 0 to 1,000,000/);
    assert.deepEqual([await user.page.getByLabel("Energy").inputValue(), await user.command()], [energy, ""]);
  }
  await user.page.getByLabel("Energy").fill("6");
  await user.page.keyboard.press("Enter");
  await user.verdictIs(/gets out/);
});
