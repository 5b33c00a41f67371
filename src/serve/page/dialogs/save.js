// The Save dialog. It can save the board in any format, or save the board's answer, picture or certificate.

import { button, copy, find, part, write } from "../dom.js";
import { commandBox } from "../panel/command.js";
import { BoardQuestion } from "../question.js";
import { onRefresh, refresh } from "../refresh.js";
import { figure, listed, sentence } from "../text.js";

/** @import {Command, Export} from "../types.js" */

/**
 * Preview at most this many characters of a file, since more would be slow to lay out. The whole file is always saved.
 */
const LONGEST_SHOWN = 20_000;

/**
 * The command that makes each kind of file. Kinds that are not listed here are board formats, and use `rooktour
 * convert`.
 * @type {Record<string, Command | undefined>}
 */
const COMMANDS = {
  answer: { verb: "solve" },
  picture: { verb: "explain", flags: ["--svg board.svg"] },
  "bare-picture": { verb: "draw", flags: ["--no-solve -o board.svg"] },
  certificate: { verb: "prove", flags: ["-o board.cert"] },
};

const dialog = find("save", HTMLDialogElement);
const kind = find("save-kind", HTMLSelectElement);
const link = find("save-download", HTMLAnchorElement);
const picture = find("save-picture", HTMLImageElement);

/** @type {BoardQuestion<Export>} */
const exporting = new BoardQuestion("export", "Making the file");

/** @type {Export | null} */
let shown = null;

const showCommand = commandBox("save-command");
const copier = button("save-copy", () => void copy(copier, exporting.answer?.text ?? ""));
button("save-open", () => {
  dialog.showModal();
  refresh();
});
kind.addEventListener("change", refresh);
dialog.addEventListener("close", () => exporting.forget());

/** @param {Export | null} file */
function showFile(file) {
  const name = kind.selectedOptions[0].dataset.file ?? "board.txt";
  const isPicture = name.endsWith(".svg");
  URL.revokeObjectURL(link.href);
  link.hidden = copier.hidden = !file;
  picture.hidden = !file || !isPicture;
  part("save-text").hidden = !file || isPicture;
  if (!file) return;
  link.download = name;
  link.href = URL.createObjectURL(new Blob([file.text], { type: isPicture ? "image/svg+xml" : "text/plain" }));
  if (isPicture) picture.src = link.href;
  const more = file.text.length - LONGEST_SHOWN;
  const rest = more > 0 ? `\n[… The file has ${figure(more)} more characters.]` : "";
  write(part("save-text"), file.text.slice(0, LONGEST_SHOWN) + rest);
}

onRefresh(() => {
  if (!dialog.open) return;
  exporting.need({ to: kind.value });
  const file = exporting.answer;
  if (file !== shown || !file) showFile(file);
  shown = file;
  const lost = file?.lost.length ? `This format does not keep ${listed(file.lost)}.` : "";
  write(
    part("save-status"),
    exporting.state === "open"
      ? `${exporting.doing}… Close this dialog to stop.`
      : exporting.error
        ? sentence(exporting.error)
        : lost,
  );
  part("save-status").classList.toggle("fault", Boolean(exporting.error));
  // Only the pzprv3 format can hold the lines that the user drew. For other formats, `takes: "goal"` tells
  // `showCommand` to omit those lines from the command.
  const takes = kind.value === "pzprv3" ? undefined : "goal";
  part("save-command").hidden = !file;
  showCommand(COMMANDS[kind.value] ?? { verb: "convert", flags: [`--to ${kind.value}`], takes });
});
