// The solvers at work, and the robot.

import assert from "node:assert/strict";
import { fixture, rooktour, shell, suite } from "./support.js";

const test = suite();

const toTheEnd = (user, player) => user.page.locator(`${player} input`).press("End");

test("the SAT loop is shown round by round, as its trace has it", async (user) => {
  await user.view("Solvers");
  await user.sees("#costs", /a circuit\s+a circuit\s+a circuit/);
  const command = await user.page.locator("#command-text").textContent();
  const rounds = [
    ...shell(`${command} 2>&1`).matchAll(/round (\d+) .*: the model has (\d+) loops; .* (\d+) new lemmas?\n {2}(.*)/g),
  ];
  assert.ok(rounds.length > 1);
  for (const [, round, loops, lemmas, first] of rounds) {
    await user.sees("#frame-words", new RegExp(`^Round ${round}\\. The model has ${loops} loops\\. ${lemmas} lemma`));
    assert.equal((await user.text("#cuts details[open] summary")).toLowerCase(), `${first}.`);
    assert.match(await user.text("#cuts details[open] .clause >> nth=0"), /^\(\d, \d\) [NESW] ∨ /);
    await user.press("Next");
  }
  await user.sees("#frame-words", /one loop through every square/);
  await user.press("Next");
  await user.sees("#frame-words", `After ${rounds.length + 1} rounds it has a circuit.`);
});

test("a technique can be switched off, which gives the textbook clauses", async (user) => {
  await user.visit("#size=4x4&view=solvers");
  await user.page.getByText("Switch the selected solver's techniques").click();
  await user.page.getByLabel("cuts").uncheck();
  await user.sees("#cuts", /is forbidden, but only in that direction[^]*¬\(\d, \d\) [NESW] ∨ ¬/);
  await user.sees("#command-text", /--engine sat-plain --timeout 5 --trace/);
});

test("the backtracker is shown node by node, with the costs that the command gives", async (user) => {
  const knot = fixture("gallery/search.txt");
  await user.bring(knot);
  await user.view("Solvers");
  await user.choose("Backtracker");
  await user.sees("#costs", /no circuit\s+no circuit\s+no circuit/);
  const records = rooktour("compare --engines sat-plain:cuts,backtrack,auto --format json", knot)
    .trim()
    .split("\n")
    .slice(0, 3);
  const [sat, backtracker, auto] = records.map((line) => JSON.parse(line));
  const row = async (name) =>
    (await user.page.locator("#work tr", { hasText: name }).locator("td").allTextContents()).map((cell) =>
      cell.replaceAll(",", ""),
    );
  assert.deepEqual(
    [(await row("Rounds"))[0], (await row("Nodes"))[1], (await row("Steps"))[2]],
    [sat.rounds, backtracker.nodes, auto.steps].map(String),
  );

  await user.sees("#frame-words", /^Before any choice/);
  await user.press("Next");
  await user.sees("#frame-words", /^Node 1, at depth 1\. Try using/);
  const [x, y, toX, toY] = (await user.text("#frame-words .mention")).match(/\d+/g).map(Number);
  await user.findsInk([(x + toX) / 2, (y + toY) / 2], "alarm");
  await toTheEnd(user, "#solver-player");
  await user.sees("#frame-words", /knows that there is no circuit/);
  await user.press("Back");
  await user.sees("#frame-words", /Backtrack: using .* ends in a conflict/);
});

test("the robot walks a maze with either hand", async (user) => {
  await user.bring("1\n5\n.##.#\n.....\n...#.\n.###.\n...#.\n1 1 5 3\n");
  await user.sees("#verdict", /^The robot gets out\s+It takes 22 steps/);
  assert.equal(await user.page.locator("#verdict").getAttribute("data-state"), "solvable");
  await user.sees("#robot-moves", "SEEENSESSSNNNWWSWWSSEE");
  assert.match(shell(await user.page.locator("#command-text").textContent()), /SEEENSESSSNNNWWSWWSSEE/);
  await user.press("Next");
  await user.sees("#robot-step", "Step 1 goes south, to (0, 1).");
  await user.findsInk([0, 1], "alarm");
  await user.press("Play");
  await user.sees("#robot-step", "Step 22 goes east, to (2, 4).");
  await user.page.locator("#robot-hand").selectOption("right");
  await user.verdictIs(/gets out\s+It takes 6 steps/);
  await user.page.getByLabel("Energy").fill("5");
  await user.page.keyboard.press("Enter");
  await user.verdictIs(/runs out of energy\s+It is not out after 5 steps/);
  await user.sees("#command-text", /maze --hand right --max-steps 5/);
});

test("a board that is no maze yet says what it lacks", async (user) => {
  await user.visit("#size=4x4&view=robot");
  await user.verdictIs(/No start is marked.*Start tool/);
  await user.press("Add a default start and end");
  await user.verdictIs(/gets out\s+It takes 6 steps/);
  await user.visit("#size=5x5&goal=tour&starts=0&ends=c&view=robot");
  await user.verdictIs(/never gets out\s+After 16 steps/);
});
