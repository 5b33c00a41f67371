// A *question* is a request to the server, together with its answer. Partial results may arrive before the answer does.

import { asked } from "./board/goal.js";
import { toSketch } from "./board/grid.js";
import { board, onEdit } from "./board/history.js";
import { refresh } from "./refresh.js";
import { Lost, post } from "./server.js";
import { messageOf } from "./text.js";

/** @type {Question<unknown, unknown>[]} */
export const questions = [];

/**
 * A question has at most one request in progress. Asking the question again cancels the earlier request.
 * @template Answer
 * @template [Part=never]
 */
export class Question {
  /** @type {"idle" | "open" | "answered" | "refused" | "stopped" | "lost"} */
  state = "idle";
  /** @type {Answer | null} */
  answer = null;
  /** @type {Part[]} */
  parts = [];
  error = "";
  askedAt = 0;
  /** The time at which the request was last cancelled or replaced. */
  endedAt = 0;
  #controller = new AbortController();

  /**
   * @param {string} name The server's name for the question.
   * @param {string} doing The status message to show while the request is in progress.
   */
  constructor(name, doing) {
    this.name = name;
    this.doing = doing;
    questions.push(this);
  }

  /** @param {object} details */
  ask(details) {
    return this.send("/api/ask", JSON.stringify({ [this.name]: details }));
  }

  /**
   * @param {string} path
   * @param {string | Blob} body
   * @returns {Promise<Answer | null>} Null if the request failed or was cancelled.
   */
  async send(path, body) {
    this.#end("open");
    const { signal } = (this.#controller = new AbortController());
    [this.answer, this.parts, this.error, this.askedAt] = [null, [], "", performance.now()];
    try {
      const answer = await post(path, body, signal, (part) => {
        this.parts.push(/** @type {Part} */ (part));
        refresh();
      });
      signal.throwIfAborted();
      [this.state, this.answer] = ["answered", /** @type {Answer} */ (answer)];
    } catch (error) {
      if (signal.aborted) return null;
      this.state = error instanceof Lost ? "lost" : "refused";
      this.error = messageOf(error);
    }
    refresh();
    return this.answer;
  }

  /** Cancels the request, and discards its answer and any partial results. */
  forget() {
    this.#end("idle");
    [this.answer, this.parts, this.error] = [null, [], ""];
  }

  /** Cancels the request, but keeps the partial results so far. */
  stop() {
    if (this.state === "open") this.#end("stopped");
  }

  /**
   * Cancels the request, and stores an answer that the caller got from elsewhere.
   * @param {Answer} answer
   */
  settle(answer) {
    this.#end("answered");
    [this.answer, this.error] = [answer, ""];
  }

  /** @param {typeof this.state} state */
  #end(state) {
    if (this.state === "open") this.#controller.abort();
    [this.state, this.endedAt] = [state, performance.now()];
    refresh();
  }
}

/**
 * A question about the current board. Its *details* are the parameters of the request other than the board. Whenever
 * the board is edited or the details change, the request is cancelled and its answer is discarded.
 * @template Answer
 * @template [Part=never]
 * @extends {Question<Answer, Part>}
 */
export class BoardQuestion extends Question {
  #details = "";

  /**
   * @param {string} name
   * @param {string} doing
   */
  constructor(name, doing) {
    super(name, doing);
    onEdit(() => this.forget());
  }

  /**
   * @override
   * @param {object} details
   */
  ask(details = {}) {
    this.#details = JSON.stringify(details);
    return super.ask({ board: toSketch(asked(board())), ...details });
  }

  /**
   * Calls `forget`, unless the question was last asked with these same `details`.
   * @param {object} details
   */
  keepFor(details) {
    if (this.state !== "idle" && JSON.stringify(details) !== this.#details) this.forget();
  }

  /**
   * Asks the question, unless it has already been asked for this board with these details.
   * @param {object} details
   */
  need(details = {}) {
    this.keepFor(details);
    if (this.state === "idle") void this.ask(details);
  }
}
