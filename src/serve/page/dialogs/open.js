// Bringing a board: text, a link or a file, which the server reads; a board of a family; or an example.

import { fromSketch } from "../board/grid.js";
import { fitted } from "../canvas/camera.js";
import { paint, sized } from "../canvas/paint.js";
import { button, find, isTyping, make, part, write } from "../dom.js";
import { Question } from "../question.js";
import { onRefresh } from "../refresh.js";
import { sentence } from "../text.js";
import { open } from "./shelf.js";

/** @import {Catalogue, Example, Shelf} from "../types.js" */

const THUMBNAIL = 72;

const dialog = find("open", HTMLDialogElement);
const text = find("open-text", HTMLTextAreaElement);
const picker = find("open-file", HTMLInputElement);
const [reading, family] = ["reading", "family"].map((id) => find(id, HTMLFormElement));

/** @type {Question<Shelf>} */
const bringing = new Question("generate", "Working…");

/** @type {File | null} The one that was tried last, which is read again if only the settings change. */
let file = null;
/** Where the outcome is told. */
let status = part("reading-status");
let tooLong = "";

/** @param {Shelf | null} shelf */
function take(shelf) {
  if (!shelf) {
    if (bringing.error && !dialog.open) showDialog();
    return;
  }
  dialog.close();
  open(shelf);
}

/** @type {(catalogue: Catalogue) => Promise<void>} */
async function read({ limits }) {
  const settings = [...new FormData(reading)]
    .map(([name, value]) => [name, String(value)])
    .filter(([, value]) => value.trim());
  // The byte-order mark keeps an encoding that is named off text that the browser has decoded.
  const body = file ?? new Blob(["\ufeff", text.value]);
  status = part("reading-status");
  tooLong =
    body.size > limits.bytes
      ? `The page reads at most ${limits.bytes >> 20} MB; the command line reads larger files.`
      : "";
  if (!tooLong) return take(await bringing.send(`/api/read?${new URLSearchParams(settings)}`, body));
  bringing.forget();
  showDialog();
}

async function generate() {
  const fields = new FormData(family);
  const [rows, cols, seed] = ["rows", "cols", "seed"].map((name) => Number(fields.get(name)));
  [status, tooLong] = [part("family-status"), ""];
  take(await bringing.ask({ family: fields.get("family"), rows, cols, seed }));
}

/** @type {Map<HTMLCanvasElement, Example>} */
const thumbnails = new Map();

/** @param {Example} example */
function card(example) {
  const canvas = make("canvas", { ariaHidden: "true" });
  thumbnails.set(canvas, example);
  const onclick = () => take({ boards: [example.board], mazes: false, notes: [] });
  return make("button", { className: "card", onclick }, canvas, example.title);
}

/** The examples are painted each time, since the colours may have changed. */
function showDialog() {
  for (const [canvas, example] of thumbnails) {
    const board = fromSketch(example.board);
    paint(sized(canvas, THUMBNAIL, THUMBNAIL), board, fitted(board, { width: THUMBNAIL, height: THUMBNAIL }, 2), {
      layers: [],
    });
  }
  if (!dialog.open) dialog.showModal();
}

/** @param {Catalogue} catalogue */
export function startOpening(catalogue) {
  part("solvable-examples").append(...catalogue.solvable.map(card));
  part("unsolvable-examples").append(...catalogue.unsolvable.map(card));

  /** @param {DataTransfer} data */
  const readBrought = (data) => {
    file = data.files[0] ?? null;
    text.value = file ? "" : data.getData("text/plain");
    if (file || text.value) void read(catalogue);
  };
  addEventListener("paste", (event) => {
    if (event.clipboardData && (!isTyping() || event.clipboardData.files.length > 0)) readBrought(event.clipboardData);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) readBrought(event.dataTransfer);
  });
  picker.addEventListener("change", () => {
    [file, text.value] = [picker.files?.[0] ?? null, ""];
    picker.value = "";
    if (file) void read(catalogue);
  });
  reading.addEventListener("submit", (event) => {
    event.preventDefault();
    void read(catalogue);
  });
}

text.addEventListener("input", () => (file = null));
button("open-open", showDialog);
button("open-pick", () => picker.click());
const stopper = button("open-stop", () => bringing.forget());
dialog.addEventListener("close", () => {
  tooLong = "";
  bringing.forget();
});
family.addEventListener("submit", (event) => {
  event.preventDefault();
  void generate();
});

onRefresh(() => {
  const source = file && status.id === "reading-status" ? file.name : "";
  const fault = tooLong || (bringing.error && sentence(bringing.error.replace(/^the input: /, "")));
  for (const place of [part("reading-status"), part("family-status")]) {
    write(
      place,
      place !== status
        ? ""
        : bringing.state === "open"
          ? bringing.doing
          : fault && source
            ? `${source}: ${fault}`
            : fault,
    );
    place.classList.toggle("fault", place === status && Boolean(fault));
  }
  stopper.hidden = bringing.state !== "open";
  text.placeholder = file ? `The file ${file.name}` : "Paste a grid, a contest file or a puzz.link URL";
});
