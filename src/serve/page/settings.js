// The user's settings. The page's requests to the server depend on these settings and on the board. If a setting
// differs from its default, the page's URL records the setting.

import { refresh } from "./refresh.js";

/**
 * Each setting's default, and a pattern that its values must match.
 *
 * The settings "sat-plain" and "backtrack" configure the engines of those names. The value of such a setting is a
 * dot-separated list of techniques. Listing a technique toggles it: if the engine normally has the technique off, it is
 * turned on, and vice versa.
 */
const SETTINGS = /** @type {const} */ ({
  watch: ["sat-plain", /^(sat-plain|backtrack)$/],
  // "cuts" forbids a subtour by requiring the route to leave the subtour's set of squares. If this is the only
  // technique that is on, the SAT loop needs just a few rounds, and each round is easy to follow.
  "sat-plain": ["cuts", /^[a-z.-]*$/],
  backtrack: ["", /^[a-z.-]*$/],
  hand: ["left", /^(left|right)$/],
  facing: ["", /^[NESW]?$/],
  energy: ["10000", /^[\d.e+-]*$/i],
});

/** @typedef {keyof typeof SETTINGS} Setting */

const NAMES = /** @type {Setting[]} */ (Object.keys(SETTINGS));

/** @type {Map<Setting, string>} */
const changed = new Map();

/** @param {Setting} name */
export const setting = (name) => changed.get(name) ?? SETTINGS[name][0];

/** @param {Setting} name */
export const isDefault = (name) => !changed.has(name);

/**
 * @param {Setting} name
 * @param {string | null} value If this is null or does not match the setting's pattern, the default is used.
 */
export function choose(name, value) {
  const [usual, form] = SETTINGS[name];
  if (value === null || value === usual || !form.test(value)) changed.delete(name);
  else changed.set(name, value);
  refresh();
}

/** @param {URLSearchParams} fields The parameters of a URL. Any setting not in `fields` is reset to its default. */
export function chooseAll(fields) {
  for (const name of NAMES) choose(name, fields.get(name));
}

/** The settings that differ from their defaults, as `name=value` parameters for a URL. */
export const changedSettings = () =>
  NAMES.filter((name) => changed.has(name)).map((name) => `${name}=${encodeURIComponent(setting(name))}`);
