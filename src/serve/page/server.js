// Requests to the server. An answer arrives as lines of JSON, and closing the connection cancels the server's work.

import { refresh } from "./refresh.js";

/** @import {Catalogue, Limits} from "./types.js" */

const BUSY = 429;
/**
 * The maximum number of tries for a request while the server replies that it is busy. More tries give the server more
 * time to become free. But if the server stays busy, more tries also delay the error message.
 */
const BUSY_TRIES = 5;
/** The pause between those tries. */
const BUSY_PAUSE_MS = 200;
/** The time between checks that the server is running. Frequent checks detect an outage sooner, but cost requests. */
const HEARTBEAT_MS = 1000;

/** The server could not be reached, or the connection broke. */
export class Lost extends Error {
  constructor() {
    super("the server cannot be reached");
  }
}

let isLost = false;
export const serverIsLost = () => isLost;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {boolean} lost */
function setLost(lost) {
  if (lost !== isLost) refresh();
  isLost = lost;
}

/** Polls the server, so that even an idle page notices when the server stops or comes back. */
async function heartbeat() {
  for (;;) {
    await pause(HEARTBEAT_MS);
    if (document.hidden) continue;
    const response = await fetch("/api/status").catch(() => null);
    setLost(!response?.ok);
  }
}

/** @type {Catalogue} */
let catalogue;

/** @returns {Limits} */
export const limits = () => catalogue.limits;

/**
 * Fetches the example boards, the engines' options and the server's limits. Retries until the server answers.
 * @returns {Promise<Catalogue>}
 */
export async function fetchCatalogue() {
  void heartbeat();
  for (;;) {
    try {
      return (catalogue = await (await fetch("/api/catalogue")).json());
    } catch {
      setLost(true);
      await pause(HEARTBEAT_MS);
    }
  }
}

/**
 * Sends a request, passes each partial result to `onPart` as it arrives, and returns the final answer.
 * @param {string} path
 * @param {string | Blob} body
 * @param {AbortSignal} signal
 * @param {(part: unknown) => void} onPart
 * @returns {Promise<unknown>}
 */
export async function post(path, body, signal, onPart) {
  /** @type {string | undefined} */
  let refusal;
  try {
    const response = await send(path, body, signal);
    if (!response.ok || !response.body) refusal = await response.text();
    else {
      for await (const line of lines(response.body)) {
        signal.throwIfAborted();
        const message = JSON.parse(line);
        if ("answer" in message) return message.answer;
        if ("part" in message) onPart(message.part);
        refusal = message.error;
      }
    }
  } catch {
    signal.throwIfAborted();
  }
  if (refusal !== undefined) throw new Error(refusal);
  setLost(true);
  throw new Lost();
}

/**
 * Sends a request, and retries if the server is busy. A retry helps if the server is still working on requests that
 * the page has just cancelled.
 * @param {string} path
 * @param {string | Blob} body
 * @param {AbortSignal} signal
 */
async function send(path, body, signal) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(path, { method: "POST", body, signal });
    setLost(false);
    if (response.status !== BUSY || tries === BUSY_TRIES) return response;
    await pause(BUSY_PAUSE_MS);
  }
}

/** @param {ReadableStream<Uint8Array>} stream */
async function* lines(stream) {
  const [reader, decoder] = [stream.getReader(), new TextDecoder()];
  let begun = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const pieces = decoder.decode(chunk.value, { stream: true }).split("\n");
    pieces[0] = begun + pieces[0];
    begun = pieces.pop() ?? "";
    yield* pieces;
  }
}
