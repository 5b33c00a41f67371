// The Open dialog, and the handlers for pasting and dropping onto the page. The user can supply text, a link or files,
// generate a board, or pick an example. Text and files are sent to the server to be parsed.
//
// The dialog's section "Input settings" holds the settings for parsing. These settings are normally reset for each new
// input (see `dropOldSettings`).

import { addressIn } from "../board/address.js";
import { fromSketch } from "../board/grid.js";
import { fitted } from "../canvas/camera.js";
import { paint, sized } from "../canvas/paint.js";
import { button, find, isTyping, make, part, write } from "../dom.js";
import { currentTab } from "../panel/tabs.js";
import { Question } from "../question.js";
import { onRefresh, refresh } from "../refresh.js";
import { listed, messageOf, sentence } from "../text.js";
import { readFiles, readText } from "./reading.js";
import { open, openAddress } from "./shelf.js";

/** @import {Catalogue, Example, Opened} from "../types.js" */

const THUMBNAIL = 72;
/** The families of generated boards that are puzzles. Such a board opens in the Steps tab, which hides the solution. */
const PUZZLES = ["unique", "quilt"];

const dialog = find("open", HTMLDialogElement);
const text = find("open-text", HTMLTextAreaElement);
const picker = find("open-file", HTMLInputElement);
const how = find("how", HTMLDetailsElement);
const [reading, family] = ["reading", "family"].map((id) => find(id, HTMLFormElement));

/** @type {Question<Opened>} */
const bringing = new Question("generate", "Working…");

/** @type {File[]} The latest files. They are kept so that they can be read again with other settings. */
let files = [];
/** Whether the current settings have already been used to read an input. */
let areSpent = false;
/** The latest error, and the element that shows it. */
let status = { place: part("reading-status"), fault: "" };
/** Whether the current drag began inside the page. Such a drag only moves text, so the drop must not open a board. */
let isOwnDrag = false;

const settings = () =>
  new URLSearchParams(
    [...new FormData(reading)].map(([name, value]) => [name, String(value)]).filter(([, value]) => value.trim()),
  );

/** @type {(id: string, fault?: string) => void} */
function report(id, fault = "") {
  status = { place: part(id), fault };
  if (fault) showDialog();
  refresh();
}

/** @param {string} hash */
function readAddress(hash) {
  try {
    openAddress(hash, { tab: currentTab() === "steps" ? "steps" : undefined });
    dialog.close();
  } catch (error) {
    report("reading-status", sentence(messageOf(error)));
  }
}

async function read() {
  report("reading-status");
  const [hash, used] = [files.length === 0 && addressIn(text.value), settings()];
  if (hash) return readAddress(hash);
  const outcome = await (files.length > 0 ? readFiles(bringing, files, used) : readText(bringing, text.value, used));
  if (!outcome) return;
  if ("fault" in outcome) return report("reading-status", outcome.fault);
  areSpent = true;
  dialog.close();
  const names = [...used.keys()].map((name) => `“${how.querySelector(`[name=${name}]`)?.getAttribute("data-title")}”`);
  const note = names.length > 0 ? [`it was read with your settings for ${listed(names)}`] : [];
  open({ ...outcome.opened, notes: [...note, ...outcome.opened.notes] });
}

/**
 * Resets the settings when a new input arrives. If the settings are on screen and have not been used yet, they are
 * probably meant for this input, so they are kept.
 */
function dropOldSettings() {
  if (dialog.open && how.open && !areSpent) return;
  const kept = text.value;
  reading.reset();
  text.value = kept;
}

/** @type {(brought: File[], words: string) => void} */
function bring(brought, words) {
  if (brought.length === 0 && !words) return;
  dropOldSettings();
  [files, text.value] = [brought, words];
  void read();
}

/**
 * A paste or a drop may contain both text and files. This function chooses which to read.
 * - Cells copied from a spreadsheet arrive as text and as an image file. The text is chosen.
 * - A file copied from a folder may arrive with its name as text. The file is chosen.
 * @param {DataTransfer} data
 */
function contentOf(data) {
  const [all, words] = [[...data.files], data.getData("text/plain")];
  const isName = (/** @type {string} */ line) => /^file:/.test(line) || all.some(({ name }) => line.endsWith(name));
  const isText = words.split(/[\r\n]+/).some((line) => line.trim() && !isName(line.trim()));
  return isText || all.length === 0 ? { all: [], words } : { all, words: "" };
}

async function generate() {
  const fields = new FormData(family);
  const [rows, cols, seed] = ["rows", "cols", "seed"].map((name) => Number(fields.get(name)));
  const name = String(fields.get("family"));
  report("family-status");
  const opened = await bringing.ask({ family: name, rows, cols, seed });
  if (!opened) return report("family-status", bringing.error && sentence(bringing.error));
  dialog.close();
  open(opened, { tab: PUZZLES.includes(name) ? "steps" : undefined });
}

/** @type {Map<HTMLCanvasElement, Example>} */
const thumbnails = new Map();

/** @param {Example} example */
function card(example) {
  const canvas = make("canvas", { ariaHidden: "true" });
  thumbnails.set(canvas, example);
  const onclick = () => {
    bringing.forget();
    dialog.close();
    open({ boards: [example.board], mazes: false, notes: [] });
  };
  return make("button", { className: "card", onclick }, canvas, example.title);
}

/** Shows the dialog. The examples are painted afresh each time, since the colour scheme may have changed. */
function showDialog() {
  if (dialog.open) return;
  for (const [canvas, example] of thumbnails) {
    const board = fromSketch(example.board);
    const camera = fitted(board, { width: THUMBNAIL, height: THUMBNAIL }, 2);
    paint(sized(canvas, THUMBNAIL, THUMBNAIL), board, camera, { layers: [] });
  }
  how.open ||= String(settings()) !== "";
  dialog.showModal();
}

/** @param {Catalogue} catalogue */
export function startOpening(catalogue) {
  part("solvable-examples").append(...catalogue.solvable.map(card));
  part("unsolvable-examples").append(...catalogue.unsolvable.map(card));

  addEventListener("paste", (event) => {
    if (!event.clipboardData) return;
    const { all, words } = contentOf(event.clipboardData);
    if (all.length > 0 || !isTyping()) bring(all, words);
    else if (event.target === text) dropOldSettings();
  });
  addEventListener("dragstart", () => (isOwnDrag = true));
  addEventListener("dragend", () => (isOwnDrag = false));
  addEventListener("dragover", (event) => isOwnDrag || event.preventDefault());
  addEventListener("drop", (event) => {
    if (isOwnDrag || !event.dataTransfer) return;
    event.preventDefault();
    const { all, words } = contentOf(event.dataTransfer);
    bring(all, words);
  });
}

picker.addEventListener("change", () => {
  const chosen = [...(picker.files ?? [])];
  picker.value = "";
  bring(chosen, "");
});
text.addEventListener("input", () => {
  files = [];
  refresh();
});
how.addEventListener("input", () => (areSpent = false));
button("open-open", () => {
  report("reading-status");
  showDialog();
});
button("open-pick", () => picker.click());
const stopper = button("open-stop", () => bringing.forget());
dialog.addEventListener("cancel", () => bringing.forget());
dialog.querySelector(".close")?.addEventListener("click", () => bringing.forget());
for (const [form, action] of /** @type {const} */ ([
  [reading, read],
  [family, generate],
])) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void action();
  });
}

onRefresh(() => {
  for (const place of [part("reading-status"), part("family-status")]) {
    const isOwn = place === status.place;
    write(place, !isOwn ? "" : bringing.state === "open" ? bringing.doing : status.fault);
    place.classList.toggle("fault", isOwn && Boolean(status.fault));
  }
  stopper.hidden = bringing.state !== "open";
  const names = listed(files.map(({ name }) => name));
  text.placeholder = names ? `The file${files.length > 1 ? "s" : ""} ${names}` : "Paste a grid, a contest file or a link";
});
