// The controls for playing a sequence of frames: back, play, next, and a slider.

import { icon, make, write } from "../dom.js";
import { refresh } from "../refresh.js";
import { figure } from "../text.js";

/** If playing all the frames would take longer than this, playback is sped up to fit. */
const LONGEST_MS = 40_000;

export class Player {
  at = 0;
  #length = 0;
  #frame = 0;
  #slider = make("input", { type: "range", min: "0", ariaLabel: "Position" });
  #counter = make("span", { className: "counter" });
  #back = this.#button("Back", "back", () => this.#step(-1));
  #play = this.#button("Play", "play", () => (this.#frame ? this.pause() : this.play()));
  #next = this.#button("Next", "next", () => this.#step(1));

  /**
   * @param {HTMLElement} home
   * @param {number} pace How long each frame is shown, in milliseconds.
   */
  constructor(home, pace) {
    this.home = home;
    this.pace = pace;
    home.append(this.#back, this.#play, this.#next, this.#slider, this.#counter);
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
  }

  /** @type {(label: string, symbol: string, action: () => void) => HTMLButtonElement} */
  #button(label, symbol, action) {
    return make("button", { className: "icon", ariaLabel: label, title: label, onclick: action }, icon(symbol));
  }

  /** @param {number} by */
  #step(by) {
    this.goTo(this.at + by);
  }

  /** @param {number} at */
  goTo(at) {
    this.pause();
    this.at = Math.max(Math.min(at, this.#length - 1), 0);
    refresh();
  }

  play() {
    const [first, began] = [this.at < this.#length - 1 ? this.at : 0, performance.now()];
    const pace = Math.min(this.pace, LONGEST_MS / this.#length);
    const tick = () => {
      const at = Math.min(first + Math.floor((performance.now() - began) / pace), this.#length - 1);
      this.#frame = at < this.#length - 1 ? requestAnimationFrame(tick) : 0;
      if (at !== this.at) refresh();
      this.at = at;
    };
    tick();
    refresh();
  }

  pause() {
    if (this.#frame) refresh();
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }

  /** Goes back to the first frame. Call this after replacing the frames. */
  rewind() {
    this.pause();
    this.at = 0;
  }

  /**
   * @param {number} length The number of frames, which may grow between calls.
   * @param {(at: number) => string} label Returns the counter's text for frame `at`.
   */
  update(length, label = (at) => `${figure(at + 1)} / ${figure(length)}`) {
    this.#length = length;
    if (this.at >= length && this.at > 0) this.rewind();
    this.home.hidden = length < 2;
    Object.assign(this.#slider, { max: String(length - 1), value: String(this.at) });
    write(this.#counter, length > 0 ? label(this.at) : "");
    // Use `ariaDisabled` rather than `disabled`, because a disabled button loses the keyboard focus.
    this.#back.ariaDisabled = String(this.at === 0);
    this.#next.ariaDisabled = String(this.at === length - 1);
    const action = this.#frame ? "Pause" : "Play";
    Object.assign(this.#play, { ariaLabel: action, title: action });
    this.#play.querySelector("use")?.setAttribute("href", `#icon-${action.toLowerCase()}`);
  }
}
