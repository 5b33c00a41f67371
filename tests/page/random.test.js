// Seeded sequences of edits, undo, leafing, changes of view and reloads. After each, the board that is shown, the
// address, the verdict and the command must be about the same question. PAGE_SEEDS=N runs more sequences.

import assert from "node:assert/strict";
import { boardIn, countRoutes } from "./oracle.js";
import { eventually, shell, suite } from "./support.js";

const test = suite();

const ACTIONS = 45;
const FILE = "4 4 0 0 0\n\n3 4 0 0 0\n\n4 4 2 1 2\n0 3\n2 2\n\n";
/** The flags of a shown command that say what to do, and not what the question is. */
const VERB = /^rooktour \w+( --(forced|trace|stats|engine \S+|timeout \S+))*/;

/** What the page should remember: the boards of the file, and the states to undo and redo. */
class Memory {
  past = [];
  future = [];

  constructor(state) {
    this.present = state;
  }

  edit(state) {
    if (JSON.stringify(state) === JSON.stringify(this.present)) return;
    this.past.push(this.present);
    [this.present, this.future] = [state, []];
  }

  travel(from, to) {
    to.push(this.present);
    this.present = from.pop();
  }
}

/** The address may lag a little behind a burst of edits, but the page's own save of its state on leaving never does. */
async function settledBoard(user) {
  const wanted = () =>
    user.page.evaluate(() => {
      dispatchEvent(new Event("pagehide"));
      const { shown, address } = JSON.parse(sessionStorage.rooktour);
      return shown === address;
    });
  await eventually(wanted, true);
  return boardIn(await user.address());
}

async function checkPicture(user, board, view) {
  const squares = Array.from({ length: board.rows * board.cols }, (_, square) => square);
  const at = (square, dx, dy) => [(square % board.cols) + dx, Math.floor(square / board.cols) + dy];
  const having = async (ink, dx, dy) => {
    const inks = await user.inksAt(squares.map((square) => at(square, dx, dy)));
    return squares.filter((square) => inks[square] === ink);
  };
  assert.deepEqual(await having("block", -0.3, 0.3), board.blocks);
  const marks = board.tour ? [...board.starts, ...board.ends].sort((a, b) => a - b) : board.starts.slice(0, 1);
  if (view !== "Robot") assert.deepEqual(await having("pencil", -0.19, 0.19), marks);
  const walls = await user.inksAt(board.walls.map((edge) => at(edge >> 1, ...(edge & 1 ? [0.36, 0.5] : [0.5, 0.36]))));
  assert.ok(walls.every((ink) => ink === "block"), String(walls));
  const lines = await user.inksAt(board.lines.map((edge) => at(edge >> 1, ...(edge & 1 ? [0, 0.42] : [0.42, 0]))));
  assert.ok(lines.every((ink) => ink !== "square" && ink !== "chequer"), String(lines));
  const legend = await user.text("#legend");
  const shown = [/your lines/, /your crosses/, /door(,|$)/m].map((entry) => entry.test(legend));
  assert.deepEqual(shown, [board.lines, board.crosses, board.doors].map((part) => part.length > 0));
  const size = await Promise.all(["#rows", "#cols"].map((field) => user.page.locator(field).inputValue()));
  assert.deepEqual(size.map(Number), [board.rows, board.cols]);
  assert.equal(await user.page.locator("#goal-tour").isChecked(), board.tour);
}

async function checkWalk(user, state) {
  if (state === "unknown") return;
  await eventually(user.command, /^rooktour maze/);
  const moves = (await user.page.locator("#robot-walk").isVisible()) ? await user.text("#robot-moves") : "";
  const expected = state === "solvable" ? new RegExp(`: ${moves.length}\n${moves}\n`) : /ran out of energy/;
  assert.match(shell(`${await user.command()}\ntrue`), expected);
}

async function check(user, board, view) {
  const verdict = user.page.locator("#verdict");
  await eventually(async () => (await verdict.getAttribute("data-state")) === "pending", false);
  const state = await verdict.getAttribute("data-state");
  await checkPicture(user, board, view);
  if (view === "Robot") return checkWalk(user, state);
  const count = countRoutes(board);
  if (state === "unknown") {
    assert.match(await user.text("#verdict"), /the only door is at its other end/);
    return assert.equal(count, 0);
  }
  assert.equal(state, count > 0 ? "solvable" : "unsolvable");
  assert.match(await user.text("#verdict-title"), board.tour ? /tour|drew/ : /circuit|drew/);
  const command = await user.command();
  if (command) return assert.equal(shell(`${command.replace(VERB, "rooktour count")}\ntrue`).trim(), String(count), command);
  assert.match(await user.text("#command-note"), /There is no equivalent command/);
  assert.ok(board.tour && (board.starts.length > 1 || (board.starts.length === 0 && board.doors.length > 0)));
}

for (let run = 1; run <= Number(process.env.PAGE_SEEDS ?? 3); run++) {
  test(`after each action of sequence ${run}, all parts of the page are about one question`, async (user) => {
    let seed = 7919 * run;
    const below = (bound) => Math.floor(((seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff) * bound);
    const pick = (all) => all[below(all.length)];

    await user.bring(FILE);
    const boards = [await settledBoard(user)];
    for (let next = 1; next < 3; next++) {
      await user.press("Next board");
      boards.push(await settledBoard(user));
    }
    await user.reload();
    let [memory, view] = [new Memory({ boards, at: 2 }), "Answer"];
    const current = () => memory.present.boards[memory.present.at];

    const edited = async () => {
      const { boards: all, at } = memory.present;
      memory.edit({ boards: all.with(at, await settledBoard(user)), at });
    };
    const useTool = async () => {
      const tool = pick(["Block", "Wall", "Wall", "Line", "Line", "Cross", "Start", "End"]);
      const [x, y] = [below(current().cols), below(current().rows)];
      const [dx, dy] = ["Block", "Start", "End"].includes(tool) ? [0, 0] : pick([[0.4, 0], [0, 0.4], [-0.4, 0], [0, -0.4]]);
      await user.choose(tool);
      await user.click([x + dx, y + dy]);
      await edited();
    };
    const actions = {
      tool: useTool,
      async goal() {
        await user.choose(pick(["Circuit", "Tour"]));
        await edited();
      },
      async size() {
        await user.page.locator(pick(["#rows", "#cols"])).fill(String(2 + below(3)));
        await user.page.keyboard.press("Tab");
        await edited();
      },
      async undo() {
        if (memory.past.length === 0) return assert.ok(await user.page.locator("#undo").isDisabled());
        await user.press("Undo");
        memory.travel(memory.past, memory.future);
      },
      async redo() {
        if (memory.future.length === 0) return assert.ok(await user.page.locator("#redo").isDisabled());
        await user.press("Redo");
        memory.travel(memory.future, memory.past);
      },
      async leaf() {
        const by = [1, pick([1, -1]), -1][memory.present.at];
        await user.press(by > 0 ? "Next board" : "Previous board");
        memory.edit({ ...memory.present, at: memory.present.at + by });
      },
      view: () => user.view((view = pick(["Answer", "Steps", "Solvers", "Robot"]))),
      async reload() {
        await user.reload();
        memory = new Memory(memory.present);
      },
    };

    const done = [];
    while (done.length < ACTIONS) {
      done.push(pick([...Object.keys(actions), "tool", "tool", "tool", "tool", "undo", "view"]));
      try {
        await actions[done.at(-1)]();
        assert.deepEqual(await settledBoard(user), current());
        assert.match(await user.address(), new RegExp(`view=${view.toLowerCase()}`));
        assert.equal(await user.text("#shelf"), `Board ${memory.present.at + 1} of 3`);
        await check(user, current(), view);
      } catch (cause) {
        throw new Error(`after ${done.join(", ")}, at ${await user.address()}`, { cause });
      }
    }
  });
}
