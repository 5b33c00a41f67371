// Shows a deck of slides. A slide is a picture that is painted on the board. The side panel has playback controls and a
// list of sentences, called *entries*. Each entry has one or more slides, and the entry of the current slide is marked.

import { enlarge, fit, reveal } from "../canvas/stage.js";
import { fill, make, part, write } from "../dom.js";
import { figure as numeral } from "../text.js";
import { Player } from "./player.js";
import { tied } from "./words.js";

/** @import {Figure, Scene} from "../types.js" */
/** @import {Deck, Entry, Slide} from "./slides.js" */

/** How long each slide is shown while playing. */
const PACE_MS = 900;

const list = part("slides");
const player = new Player(part("slides-player"), PACE_MS);

/** @type {{deck: Deck | null, slide?: Slide}} */
let shown = { deck: null };

/** @param {Figure} figure */
function imageOf({ caption, svg }) {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  return make("img", { src, alt: caption, onload: () => URL.revokeObjectURL(src) });
}

/** @type {(deck: Deck, entry: Entry, index: number) => HTMLElement} */
function item(deck, { text, depth, isContradiction, isEpilogue, figure }, index) {
  const made = make("li", { className: isContradiction ? "contradiction" : "" }, make("p", {}, text));
  made.classList.toggle("epilogue", Boolean(isEpilogue));
  if (figure) made.append(imageOf(figure));
  made.style.setProperty("--depth", String(depth));
  made.addEventListener("click", () => {
    if (!made.ariaCurrent) player.goTo(deck.slides.findLastIndex((slide) => slide.entry === index));
  });
  return made;
}

/**
 * Scrolls the list to an element. The page itself does not scroll, so that the board stays in place.
 * @param {HTMLElement} element
 */
function scrollTo(element) {
  const [frame, box] = [list.getBoundingClientRect(), element.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom)
    list.scrollTop += box.top - frame.top - Math.max(frame.height - box.height, 0) / 3;
}

/**
 * Marks the entry of `slide` as current. Where that entry's text mentions squares, the words become a *chip*: an
 * element that highlights those squares when the user points at it. Other entries get no chips, since a whole deck
 * could need thousands.
 * @type {(deck: Deck, slide: Slide) => void}
 */
function mark(deck, slide) {
  const before = shown.slide?.entry;
  const current = /** @type {HTMLElement} */ (list.children[slide.entry]);
  if (before !== slide.entry) {
    if (before !== undefined) {
      list.children[before].ariaCurrent = null;
      list.children[before].firstChild?.replaceWith(make("p", {}, deck.entries[before].text));
    }
    const [words, { text, terms }] = [make("p", {}), deck.entries[slide.entry]];
    for (const node of tied(text, terms)) words.append(node);
    current.ariaCurrent = "step";
    current.firstChild?.replaceWith(words);
  }
  current.querySelector(".now")?.classList.remove("now");
  const chip = slide.mention === undefined ? undefined : current.querySelectorAll(".mention")[slide.mention];
  chip?.classList.add("now");
  scrollTo(current.offsetHeight > list.clientHeight && chip instanceof HTMLElement ? chip : current);
  write(part("spoken"), before === slide.entry && chip ? (chip.textContent ?? "") : deck.entries[slide.entry].text);
}

/**
 * Pans or zooms the board so that the slide's squares are visible.
 * @param {Slide} slide
 */
function aimAt(slide) {
  if (slide.frame) return enlarge(slide.frame);
  if (shown.slide?.frame) fit();
  reveal(slide.subject());
}

/**
 * The text of the player's counter, such as "Step 3 of 8". The counter counts entries rather than slides, so that it
 * agrees with the numbers in the list.
 * @type {(deck: Deck, slide: Slide) => string}
 */
function counterOf({ entries, isNumbered }, { entry }) {
  if (entries[entry].isEpilogue) return "End";
  const total = entries.length - Number(Boolean(entries.at(-1)?.isEpilogue));
  return `${isNumbered ? "Step " : ""}${numeral(entry + 1)} of ${numeral(total)}`;
}

export const pauseSlides = () => player.pause();
export const nextSlide = () => player.goTo(player.at + 1);
export const currentSlide = () => shown.slide;

/**
 * @param {Deck | null} deck
 * @param {boolean} holdsStill If true, the board is not panned or zoomed for the first slide of a new deck. Set this
 *   while the user edits the board.
 * @returns {Scene | undefined} What to paint on the board for the current slide.
 */
export function showSlides(deck, holdsStill) {
  if (deck !== shown.deck) {
    player.rewind();
    shown = { deck };
  }
  const slide = deck?.slides[player.at];
  part("slideshow").hidden = !slide;
  player.update(deck?.slides.length ?? 0, () => (deck && slide ? counterOf(deck, slide) : ""));
  fill(list, [deck], () => deck?.entries.map((entry, index) => item(deck, entry, index)) ?? []);
  if (!deck || !slide) return undefined;
  list.classList.toggle("numbered", deck.isNumbered && deck.entries.length > 1);
  if (slide !== shown.slide) {
    mark(deck, slide);
    if (shown.slide || !holdsStill) aimAt(slide);
  }
  shown = { deck, slide };
  return slide.scene();
}
