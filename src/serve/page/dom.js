// Helpers for finding and making elements. Strings are only ever inserted as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * Finds a button of the page, and attaches its action.
 * @param {string} id
 * @param {() => void} action
 */
export function button(id, action) {
  const found = find(id, HTMLButtonElement);
  found.addEventListener("click", action);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} name `index.html` must have an SVG symbol with the id `icon-NAME`. */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#icon-${name}`);
  svg.append(use);
  return svg;
}

/**
 * Sets an element's text. Does nothing if the text is unchanged, since a screen reader would announce it again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const entered = new WeakMap();

/**
 * Sets the value of a field. Does nothing if the previous call for this field passed the same value, so that redrawing
 * the page does not overwrite what the user is typing.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 */
export function enter(field, value) {
  if (entered.get(field) !== value && field.value !== value) field.value = value;
  entered.set(field, value);
}

/** @type {WeakMap<Element, unknown[]>} */
const filledFrom = new WeakMap();

/**
 * Replaces the children of an element by the result of `children()`. `sources` lists the values on which that result
 * depends. Does nothing if `sources` holds the same values as in the previous call for this element.
 * @param {Element} element
 * @param {unknown[]} sources
 * @param {() => (Node | string)[]} children
 */
export function fill(element, sources, children) {
  const before = filledFrom.get(element);
  if (before?.length === sources.length && sources.every((source, index) => source === before[index])) return;
  filledFrom.set(element, sources);
  element.replaceChildren();
  for (const child of children()) element.append(child);
}

/** Whether key presses are meant for a field or a dialog, and so must not act as shortcuts. */
export function isTyping() {
  const fields = "input:not([type=radio], [type=checkbox], [type=range]), textarea, select";
  return Boolean(document.activeElement?.matches(fields) || document.querySelector("dialog[open]"));
}

/**
 * Copies a text to the clipboard, and shows on the button whether that worked.
 * @param {HTMLButtonElement} pressed
 * @param {string} text
 */
export async function copy(pressed, text) {
  pressed.textContent = await navigator.clipboard.writeText(text).then(
    () => "Copied",
    () => "Not allowed",
  );
  setTimeout(() => (pressed.textContent = "Copy"), 1500);
}
