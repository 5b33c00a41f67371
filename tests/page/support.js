// What the tests and the benchmark share: the real binary, a headless Chromium, and a user's ways with the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
const BINARY = process.env.ROOKTOUR ?? join(ROOT, "target/debug/rooktour");
/** Only a test that has already failed comes near this. */
const PATIENCE_MS = 90_000;

export const fixture = (name) => readFileSync(join(ROOT, "fixtures", name), "utf8");

/** The standard output of the command. */
export const rooktour = (args, input = "") =>
  execFileSync(BINARY, args.split(" "), { input, cwd: ROOT, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });

/** The standard output of a line for the shell, in which `rooktour` is the binary under test. */
export function shell(line) {
  const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
  return execFileSync("sh", ["-c", line], { env, encoding: "utf8", stdio: "pipe" });
}

export async function startServer(args = [], port = 0) {
  const child = spawn(BINARY, ["serve", "--no-open", "--port", String(port), ...args], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  assert.equal(typeof address, "string", "the server prints its address");
  return {
    address,
    port: new URL(address).port,
    status: async () => (await fetch(`${address}api/status`)).json(),
    async stop() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}

export function startBrowser() {
  const folders = process.env.PATH.split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const executablePath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(executablePath, "these tests need chromium on PATH");
  return chromium.launch({ executablePath });
}

/** Waits until `look` gives what is expected: a value, or a text that matches a pattern. */
export async function eventually(look, expected) {
  for (const began = Date.now(); ; await sleep(25)) {
    const found = await look();
    try {
      return expected instanceof RegExp ? assert.match(found, expected) : assert.deepEqual(found, expected);
    } catch (error) {
      if (Date.now() - began > PATIENCE_MS) throw error;
    }
  }
}

/** Someone at the page. */
export class User {
  /** What the page did that it never may: an error, a breach of its policy, or a request to anywhere else. */
  faults = [];

  static async arrive(browser, server, settings = {}) {
    const user = new User();
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...settings });
    Object.assign(user, { context, server, page: await context.newPage() });
    user.page.setDefaultTimeout(PATIENCE_MS);
    user.page.on("pageerror", (error) => user.faults.push(error.stack));
    user.page.on(
      "console",
      (message) => /Content Security|Trusted/.test(message.text()) && user.faults.push(message.text()),
    );
    user.page.on(
      "request",
      (request) => request.url().replace("blob:", "").startsWith(server.address) || user.faults.push(request.url()),
    );
    // While the page is being worked on, its files can come from the checkout, which saves building the binary.
    if (process.env.PAGE_FROM_DISK) {
      await context.route(/\/([\w/]+\.(js|css))?$/, (route) => {
        const path = new URL(route.request().url()).pathname.slice(1) || "index.html";
        return route.fulfill({ path: join(ROOT, "src/serve/page", path) });
      });
    }
    return user;
  }

  async visit(hash = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.server.address + hash);
    await this.page.locator("body:not([inert])").waitFor();
  }

  press = (name) => this.page.getByRole("button", { name, exact: true }).click();
  view = (name) => this.page.getByRole("tab", { name }).click();
  choose = (name) => this.page.locator("label", { has: this.page.getByRole("radio", { name, exact: true }) }).click();
  address = () => this.page.evaluate(() => location.href);
  text = (selector) => this.page.locator(selector).innerText();
  sees = (selector, expected) => eventually(() => this.text(selector), expected);
  verdictIs = (expected) => this.sees("#verdict", expected);

  /** Opens a board from its text. */
  async bring(text) {
    await this.press("Open…");
    await this.page.locator("#open-text").fill(text);
    await this.press("Read it");
    await this.page.locator("#open").waitFor({ state: "hidden" });
  }

  /** The board, or something about it, as it would be saved. */
  async saved(kind) {
    await this.press("Save…");
    await this.page.locator("#save-kind").selectOption(kind);
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.locator("#save-download").click(),
    ]);
    await this.page.keyboard.press("Escape");
    return readFileSync(await download.path(), "utf8");
  }

  /** Where the board's corner is in the window, and the side of a square, once the page has been painted. */
  camera() {
    return this.page.evaluate(async () => {
      const canvas = document.querySelector("#canvas");
      do await new Promise(requestAnimationFrame);
      while (canvas.style.transform);
      await new Promise(requestAnimationFrame);
      const [[x, y, scale], { left, top }] = [
        canvas.dataset.camera.split(" ").map(Number),
        canvas.getBoundingClientRect(),
      ];
      return { x: left + x, y: top + y, scale };
    });
  }

  /** The middle of a square; a half is the border between two. */
  async pixel([x, y]) {
    const camera = await this.camera();
    return [camera.x + (x + 0.5) * camera.scale, camera.y + (y + 0.5) * camera.scale];
  }

  async click(place) {
    await this.page.mouse.click(...(await this.pixel(place)));
  }

  async drag(first, ...rest) {
    await this.page.mouse.move(...(await this.pixel(first)));
    await this.page.mouse.down();
    for (const place of rest) await this.page.mouse.move(...(await this.pixel(place)));
    await this.page.mouse.up();
  }

  /** The ink of the style sheet that the canvas has at a place, if it has one. */
  async inkAt(place) {
    return this.page.evaluate(
      ([x, y]) => {
        const canvas = document.querySelector("#canvas");
        const { left, top } = canvas.getBoundingClientRect();
        const { data } = canvas
          .getContext("2d")
          .getImageData((x - left) * devicePixelRatio, (y - top) * devicePixelRatio, 1, 1);
        const colour = `#${[...data.slice(0, 3)].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
        const inks = ["square", "block", "pencil", "route", "alarm", "calm", "guess", "focus"];
        return inks.find((ink) => getComputedStyle(canvas).getPropertyValue(`--${ink}`) === colour) ?? colour;
      },
      await this.pixel(place),
    );
  }

  findsInk = (place, ink) => eventually(() => this.inkAt(place), ink);
}

/**
 * Starts a server and a browser for the tests of one file, and gives the function that declares them. Each gets a
 * user with a window of their own, on the page.
 */
export function suite() {
  let server, browser;
  before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
  after(() => Promise.all([server?.stop(), browser?.close()]));
  return (name, body, { args, ...settings } = {}) =>
    test(name, async () => {
      const user = await User.arrive(browser, args ? await startServer(args) : server, settings);
      try {
        await user.visit();
        await body(user);
        assert.deepEqual(user.faults, []);
      } finally {
        await user.context.close();
        if (args) await user.server.stop();
      }
    });
}
